-- One row is a synset with all that a similarity needs to know of it. The four lists run in step,
-- over the synset itself and its ancestors. Numbers stand in for ids, as they compare faster.
create or replace table lineages (
    -- A key, as DuckDB 1.1 cannot open a store that has any other kind of index.
    synset_id text primary key, name text using compression uncompressed, pos text,
    min_depth integer, height integer, content double,
    ancestors integer[], distances integer[], depths integer[], contents double[]
);

insert into lineages
with nodes as materialized (
    select
        synset_id, name, replace(pos, 's', 'a') as pos, min_depth, max_depth, content,
        origin <> 'accepted' as is_ingested,
        -- Accepted synsets come last, so that they move no other's number.
        (row_number() over (order by origin = 'accepted', id))::integer as number
    from synset_depths
    join synsets on id = synset_id
    left join information_content using (synset_id)
),

-- Where a part of speech has several roots, one more is imagined above them.
taxonomies as (
    select pos, max(max_depth) + (count(*) filter (max_depth = 0) > 1)::integer as height
    from nodes
    where is_ingested
    group by pos
),

gathered as (
    select
        lower_id as synset_id,
        list(number) as ancestors,
        list(distance) as distances,
        list(max_depth + 1) as depths,
        list(content) as contents
    from (
        select synset_id as lower_id, ancestor_id, distance
        from hypernym_closure
        semi join stale_synsets using (synset_id)
        union all
        select synset_id, synset_id, 0 from stale_synsets
    )
    join nodes on synset_id = ancestor_id
    group by lower_id
)

select synset_id, name, pos, min_depth, height, content, ancestors, distances, depths, contents
from nodes
join gathered using (synset_id)
join taxonomies using (pos)
order by synset_id;

comment on table lineages is 'Internal: each synset''s ancestors, as the similarities read them';
