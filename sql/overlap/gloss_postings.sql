-- One row is a row of postings_under, kept for a profile that lexstore has used.
--
-- The table starts empty and is emptied whenever the wordnet changes, since a profile takes seconds
-- to index and most people need at most one. Until a profile is indexed, text_overlaps computes the
-- postings for each query.
create or replace table gloss_postings as
with no_profile as (from profiles where false)
select ''::text as profile, * from postings_under('no_profile') where false;
