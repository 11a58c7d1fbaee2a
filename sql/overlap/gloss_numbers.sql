-- One row is a synset and its number: in id order, with accepted synsets last. Postings hold the
-- number, which joins faster.
create or replace view gloss_numbers as
select number as gloss_id, synset_id, pos from ingested_synsets
union all
select
    ((select count(*) from ingested_synsets) + row_number() over (order by id))::integer,
    id, replace(pos, 's', 'a')
from synsets
where origin = 'accepted';
