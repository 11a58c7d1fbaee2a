-- One row is a synset of the table's synset_id column, or one above it, and its path from a root
-- by first parents. Unlike paths_above, it stays cheap where synsets have many parents.
create or replace macro first_paths(synset_table) as table
with recursive steps as materialized (
    select id, name, arg_min(parent_id, position) as parent_id
    from synsets
    left join hypernyms on synset_id = id
    where id in (
        select synset_id from query_table(synset_table)
        union
        select ancestor_id from hypernym_closure join query_table(synset_table) using (synset_id)
    )
    group by all
),

climbs (start_id, next_id, names) as (
    select id, parent_id, [name] from steps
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
