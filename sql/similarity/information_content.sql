-- One row is a noun or verb synset and its information content: -ln of its share of the corpus.
create or replace view information_content as
with accepted as materialized (select id, pos from synsets where origin = 'accepted'),

accepted_lineage as (
    select synset_id from hypernym_closure where ancestor_id in (select id from accepted)
    union all
    select id from accepted
),

-- An ingested synset may have been moved under an accepted one, which must not be the rarer.
moved_below as (
    select ancestor_id as id, max(frequency) as below
    from hypernym_closure join ingested_synsets using (synset_id)
    where ancestor_id in (select id from accepted)
    group by all
),

frequencies as (
    select synset_id, pos, frequency from ingested_synsets
    union all
    -- An accepted synset gets half of the 1 that smoothing gives every synset, halved again for
    -- each accepted ancestor, or 0 with corpus counts. It adds nothing to its ancestors'
    -- frequencies.
    select id, pos, if(exists (from corpus_counts), 0, 0.5 ^ count(*)) + ifnull(max(below), 0)
    from accepted
    join accepted_lineage on synset_id = id
    left join moved_below using (id)
    group by id, pos
)

select
    synset_id, frequency,
    case when frequency > 0 then ln(total / frequency) else 'infinity'::double end as content
from frequencies
join ingested_taxonomies using (pos)
where pos in ('n', 'v');

comment on view information_content is 'A noun or verb synset and its information content';
comment on column information_content.synset_id is 'The synset';
comment on column information_content.frequency is
    'Its count with all below it: from the ingested file, else tag counts plus one a synset';
comment on column information_content.content is
    '-ln of its share of its part of speech''s total; infinite if it never occurs';
