-- One row is a noun or verb synset and its information content: -ln of its share of the corpus.
create or replace view information_content as
with taxonomy as materialized (
    select id as synset_id, pos from synsets where pos in ('n', 'v')
),

-- Adding one to every synset's count keeps the content of the many untagged ones finite.
tagged as materialized (
    select synset_id, sum(tag_count)::integer as tag_count
    from (select distinct synset_id, sense_key, tag_count from senses where tag_count > 0)
    group by synset_id
),

lineage as not materialized (
    select synset_id, ancestor_id from hypernym_closure
    union all
    select synset_id, synset_id from taxonomy
),

accepted as materialized (select id from synsets where origin = 'accepted'),

-- An accepted synset counts half of its parent's own one, and adds nothing to those above it. So
-- accepting never changes how alike two ingested synsets are.
from_tags as (
    select ancestor_id as synset_id, sum(1 + coalesce(tag_count, 0))::double as frequency
    from lineage
    left join tagged using (synset_id)
    where synset_id not in (from accepted) and ancestor_id not in (from accepted)
    group by ancestor_id
    union all
    select synset_id, 0.5 ^ count(*)
    from lineage
    where ancestor_id in (from accepted) and synset_id in (from accepted)
    group by synset_id
),

frequencies as materialized (
    select
        synset_id, pos,
        case when exists (from corpus_counts) then coalesce(corpus_counts.frequency, 0)
            else from_tags.frequency
        end as frequency
    from taxonomy
    join from_tags using (synset_id)
    left join corpus_counts using (synset_id)
),

-- A hierarchy that hangs from a cycle has no root, and so may outweigh all the roots.
totals as (
    select pos, greatest(sum(frequency) filter (parent_id is null), max(frequency)) as total
    from frequencies
    left join hypernyms using (synset_id)
    group by pos
)

select
    synset_id, frequency,
    case when frequency > 0 then ln(total / frequency) else 'infinity'::double end as content
from frequencies
join totals using (pos);

comment on view information_content is 'A noun or verb synset and its information content';
comment on column information_content.synset_id is 'The synset';
comment on column information_content.frequency is
    'Its count with all below it: from the ingested file, else tag counts plus one a synset';
comment on column information_content.content is
    '-ln of its share of its part of speech''s total; infinite if it never occurs';
