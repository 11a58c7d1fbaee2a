-- One row is a part of speech, with the height and the total frequency of its ingested synsets.
create or replace table ingested_taxonomies as
select
    pos,
    -- Where a part of speech has several roots, a virtual root is added above them.
    max(max_depth) + (count(*) filter (max_depth = 0) > 1)::integer as height,
    -- Synsets under a cycle have no root, so one's frequency may exceed the sum over the roots.
    greatest(
        sum(frequency) filter (synset_id not in (select synset_id from hypernyms)), max(frequency)
    ) as total
from ingested_synsets
join synset_depths using (synset_id)
group by pos;

comment on table ingested_taxonomies is 'Internal: each part of speech''s height and total frequency';
