-- One row is a path from a root down to the synset, as lists of ids and of names.
create or replace macro hypernym_paths(start_id) as table
with recursive asked_start (path_end) as (from synset_named(start_id)),

links as materialized (
    select synset_id, parent_id
    from hypernyms
    where synset_id in (
        from asked_start
        union all
        select ancestor_id from asked_start join hypernym_closure on synset_id = path_end
    )
),

climbs (ids) as (
    select [path_end] from asked_start
    union all
    select list_prepend(parent_id, ids)
    from climbs
    join links on synset_id = ids[1]
    where not list_contains(ids, parent_id)
),

-- Where a cycle leaves no root to reach, a path ends when it can go no further.
finished as (
    select ids, count(parent_id) = 0 as is_rooted
    from climbs
    left join links on synset_id = ids[1]
    group by ids
    having bool_and(list_contains(ids, parent_id)) is not false
    qualify is_rooted = bool_or(is_rooted) over ()
)

select ids, list(name order by list_position(ids, id)) as names
from (select ids, unnest(ids) as id from finished)
join synsets using (id)
group by ids
order by len(ids), ids;

comment on macro table hypernym_paths is 'Each path from a root down to the synset: ids, names';
