-- One row is a distinct pair of the table, whose columns id_a and id_b hold ids as they are stored,
-- and the names along the shortest path between them: up to a synset above both, and then down.
create or replace macro shortest_paths(pair_table) as table
with path_pairs as materialized (select distinct id_a, id_b from query_table(pair_table)),

pair_ends as (select unnest([id_a, id_b]) as synset_id from path_pairs),

root_paths as materialized (from paths_above('pair_ends')),

routes as (
    select
        id_a, id_b, a.names as up, b.names as down,
        list_filter(up, lambda name: list_contains(down, name))[-1] as turn,
        list_reverse(up[list_position(up, turn):]) || down[list_position(down, turn) + 1:] as route
    from path_pairs
    join root_paths as a on a.synset_id = id_a
    join root_paths as b on b.synset_id = id_b
)

select distinct on (id_a, id_b) id_a, id_b, route as names
from routes
where turn is not null
order by id_a, id_b, len(route), route;

comment on macro table shortest_paths is
    'The named table''s pairs (id_a, id_b) with the names along the shortest path between them';
