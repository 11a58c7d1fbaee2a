-- One row is a synset of the table's synset_id column and its path from a root, by first parents.
create or replace macro first_paths(synset_table) as table
with recursive starts as materialized (
    select distinct synset_id from query_table(synset_table)
),

first_parents as materialized (
    select id, name, arg_min(parent_id, position) as parent_id
    from synsets
    left join hypernyms on synset_id = id
    where id in (
        from starts union all select ancestor_id from hypernym_closure join starts using (synset_id)
    )
    group by all
),

climbs (start_id, next_id, names) as (
    select synset_id, synset_id, []::text[] from starts
    union all
    select start_id, parent_id, list_prepend(name, names)
    from climbs
    join first_parents on id = next_id
    where not list_contains(names, name)
)

select start_id as synset_id, array_to_string(arg_max(names, len(names)), ' > ') as path
from climbs
group by all;

comment on macro table first_paths is
    'Internal: the path from a root down to each synset in a table, by first parents';
