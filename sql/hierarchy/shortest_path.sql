-- One row is a synset on the shortest path between two, which are given in any spelling.
create or replace macro shortest_path(first_id, second_id) as table
with asked_pair (id_a, id_b) as (select first_id::text, second_id::text),
resolved_pair as (from resolved_pairs('asked_pair'))

select generate_subscripts(names, 1) - 1 as distance, unnest(names) as name
from shortest_paths('resolved_pair')
order by distance;

comment on macro table shortest_path is 'The shortest path between two synsets: distance, name';
