-- One row is a synset that a chain of the listed relations reaches, at its shortest distance.
-- The start itself is left out, even on a cycle.
create or replace macro relation_closure(start_id, relation_names) as table
with recursive asked_walk as materialized (
    select
        if(
            list_has_all(known_relations, relation_names::text[]), named_synset_id,
            error('A relation must be one of: ' || array_to_string(known_relations, ', '))
        ) as walk_start,
        relation_names::text[] as walk_relations
    from synset_named(start_id),
        (select list(relation order by relation) as known_relations from relation_types)
),

steps as materialized (
    select source_id, target_id
    from asked_walk
    join synset_links on list_contains(walk_relations, relation)
),

-- A breadth-first search, with one row per level. The `seen` list stops it on cycles, and keeps it
-- linear where links run both ways. The first branch reads `steps` only so that DuckDB computes
-- that once, instead of again for every level.
levels (distance, frontier, seen) as (
    select 0, [walk_start], [walk_start] from asked_walk, (select count(*) from steps)
    union all
    select distance + 1, reached, seen || reached
    from (
        select any_value(distance) as distance, list(target_id) as reached
        from (
            select distance, target_id
            from (select distance, unnest(frontier) as source_id from levels)
            join steps using (source_id)
            except
            select distance, unnest(seen) from levels
        )
    ), (select seen from levels)
    where reached is not null
)

select id as synset_id, name, distance
from (select distance, unnest(frontier) as id from levels where distance > 0)
join synsets using (id)
order by distance, name;

comment on macro table relation_closure is
    'The synsets that chains of the listed relations reach: synset_id, name, distance';
