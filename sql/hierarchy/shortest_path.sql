-- One row is a synset on the shortest path between two, which are given in any spelling.
create or replace macro shortest_path(first_id, second_id) as table
with asked_pair as (from resolved_pair(first_id, second_id))

select generate_subscripts(names, 1) - 1 as distance, unnest(names) as name
from shortest_paths('asked_pair')
order by distance;

comment on macro table shortest_path is 'The shortest path between two synsets: distance, name';
