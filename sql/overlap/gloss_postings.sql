-- One row is a row of postings_under, kept for a profile that lexstore has used.
--
-- It starts empty, and again whenever the wordnet changes: a profile takes seconds to fill, and
-- most people need one or none. Until then text_overlaps computes the postings for each query.
create or replace table gloss_postings as
with no_profile as (from profiles where false)
select ''::text as profile, * from postings_under('no_profile') where false;
