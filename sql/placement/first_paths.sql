-- One row is a synset of the table's synset_id column and its path from a root, by first parents.
create or replace macro first_paths(synset_table) as table
with recursive starts as materialized (
    select distinct synset_id from query_table(synset_table)
),

on_the_way as materialized (
    from starts union select ancestor_id from hypernym_closure join starts using (synset_id)
),

first_parents as (
    select synset_id, arg_min(parent_id, position) as parent_id
    from hypernyms
    semi join on_the_way using (synset_id)
    group by all
),

steps as materialized (
    select id, name, parent_id
    from synsets
    semi join on_the_way on synset_id = id
    left join first_parents on first_parents.synset_id = id
),

-- Were `steps` read only in the second part, DuckDB would compute it again for every level.
climbs (start_id, next_id, names) as (
    select id, parent_id, [name] from steps semi join starts on synset_id = id
    union all
    select start_id, parent_id, list_prepend(name, names)
    from climbs
    join steps on id = next_id
    where not list_contains(names, name)
)

select start_id as synset_id, array_to_string(arg_max(names, len(names)), ' > ') as path
from climbs
group by all;

comment on macro table first_paths is
    'Internal: the path from a root down to each synset in a table, by first parents';
