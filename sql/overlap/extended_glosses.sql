-- One row is a synset's gloss as a profile sees it: extended, filtered and cut to size.
create or replace macro extended_glosses(profile) as table
with chosen_profile as materialized (from profile_named(profile))
select synset_id, tokens from extended_glosses_under('chosen_profile');

comment on macro table extended_glosses is 'Each synset''s tokens under a profile';
