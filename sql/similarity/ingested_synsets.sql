-- One row is an ingested synset, its number in id order and, for a noun or verb, how often it or a
-- synset below it occurs. Accepted senses are left out, so that they do not change these figures.
create or replace table ingested_synsets as
with ingested as materialized (
    select id as synset_id, replace(pos, 's', 'a') as pos from synsets where origin <> 'accepted'
),

tagged as materialized (
    select synset_id, sum(tag_count)::integer as tag_count
    from (select distinct synset_id, sense_key, tag_count from senses where tag_count > 0)
    group by synset_id
),

-- Adding one to every synset's count keeps the content of the many untagged ones finite.
from_tags as (
    select ancestor_id as synset_id, sum(1 + coalesce(tag_count, 0))::double as frequency
    from (
        select synset_id, ancestor_id from hypernym_closure
        union all
        select synset_id, synset_id from ingested
    )
    left join tagged using (synset_id)
    where synset_id not in (select id from synsets where origin = 'accepted')
    group by ancestor_id
)

select
    synset_id, pos, (row_number() over (order by synset_id))::integer as number,
    case
        when pos not in ('n', 'v') then null
        when exists (from corpus_counts) then coalesce(corpus_counts.frequency, 0)
        else from_tags.frequency
    end as frequency
from ingested
join from_tags using (synset_id)
left join corpus_counts using (synset_id)
order by synset_id;

comment on table ingested_synsets is 'Internal: each ingested synset''s number and frequency';
