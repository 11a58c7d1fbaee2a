-- One row is a synset with all that a similarity needs to know of it. The four lists are parallel,
-- and cover the synset itself and its ancestors. Numbers stand in for ids, as they compare faster.
create or replace table lineages (
    -- A primary key, since DuckDB 1.1 cannot open a store that has any other kind of index.
    synset_id text primary key, name text using compression uncompressed, pos text,
    min_depth integer, height integer, content double,
    ancestors bigint[], distances integer[], depths integer[], contents double[]
);

insert into lineages
with lineage as materialized (
    select synset_id as lower_id, ancestor_id, distance
    from hypernym_closure
    semi join stale_synsets using (synset_id)
    union all
    select synset_id, synset_id, 0 from stale_synsets
),

nodes as materialized (
    select
        synset_id, name, replace(synsets.pos, 's', 'a') as pos, min_depth, max_depth, content,
        -- An accepted synset's number must not move when another is added or undone.
        coalesce(number, -(md5_number_lower(id) >> 1)::bigint) as number
    from (select distinct ancestor_id as synset_id from lineage)
    join synset_depths using (synset_id)
    join synsets on id = synset_id
    left join ingested_synsets using (synset_id)
    left join information_content using (synset_id)
),

gathered as (
    select
        lower_id as synset_id,
        list(number) as ancestors,
        list(distance) as distances,
        list(max_depth + 1) as depths,
        list(content) as contents
    from lineage
    join nodes on synset_id = ancestor_id
    group by lower_id
)

select synset_id, name, pos, min_depth, height, content, ancestors, distances, depths, contents
from nodes
join gathered using (synset_id)
left join ingested_taxonomies using (pos)
order by synset_id;

comment on table lineages is 'Internal: each synset''s ancestors, as the similarities read them';
