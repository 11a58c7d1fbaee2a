-- One row is a distinct pair of the table, whose columns id_a and id_b hold ids as they are stored,
-- and the names along the shortest path between them: up to a synset above both, and then down.
create or replace macro shortest_paths(pair_table) as table
with path_pairs as materialized (select distinct id_a, id_b from query_table(pair_table)),

pair_ends as (select unnest([id_a, id_b]) as synset_id from path_pairs),

root_paths as materialized (from paths_above('pair_ends')),

-- The best way down to each end from each synset above it, and the best way up.
legs as materialized (
    select
        synset_id, leg[1] as turn,
        first(leg order by len(leg), leg) as down,
        first(list_reverse(leg) order by len(leg), list_reverse(leg)) as up
    from (
        select synset_id, names[start:] as leg
        from (select synset_id, names, generate_subscripts(names, 1) as start from root_paths)
    )
    group by all
)

select distinct on (id_a, id_b) id_a, id_b, a.up || b.down[2:] as names
from path_pairs
join legs as a on a.synset_id = id_a
join legs as b on b.synset_id = id_b and b.turn = a.turn
order by id_a, id_b, len(names), names;

comment on macro table shortest_paths is
    'The named table''s pairs (id_a, id_b) with the names along the shortest path between them';
