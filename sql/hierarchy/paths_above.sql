-- One row is a synset of the table's synset_id column and a path from a root down to it, as lists
-- of ids and of names.
create or replace macro paths_above(synset_table) as table
with recursive path_ends as materialized (from known_synsets(synset_table)),

links as materialized (
    select synset_id, parent_id
    from hypernyms
    where synset_id in (
        from path_ends
        union all
        select ancestor_id from path_ends join hypernym_closure using (synset_id)
    )
),

climbs (ids) as (
    select [synset_id] from path_ends
    union all
    select list_prepend(parent_id, ids)
    from climbs
    join links on synset_id = ids[1]
    where not list_contains(ids, parent_id)
    -- Paths can double at every step, so they are counted as they grow, and not only at the end.
    qualify within_path_limit(ids[-1], count(*) over (partition by ids[-1]))
),

-- Where a cycle leaves no root to reach, a path ends when it can go no further.
finished as (
    select ids, count(parent_id) = 0 as is_rooted
    from climbs
    left join links on synset_id = ids[1]
    group by ids
    having bool_and(list_contains(ids, parent_id)) is not false
    qualify is_rooted = bool_or(is_rooted) over (partition by ids[-1])
)

select ids[-1] as synset_id, ids, list(name order by step) as names
from (select ids, unnest(ids) as id, generate_subscripts(ids, 1) as step from finished)
join synsets using (id)
group by ids
qualify within_path_limit(ids[-1], count(*) over (partition by ids[-1]));

comment on macro table paths_above is
    'Each path from a root down to each synset_id of the named table: synset_id, ids, names';
