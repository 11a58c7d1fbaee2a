-- One row is a path from a root down to the synset, as lists of ids and of names.
create or replace macro hypernym_paths(start_id) as table
with recursive climbs (ids) as (
    select [start_id::text]
    union all
    select list_prepend(parent_id, ids)
    from climbs
    join hypernyms on synset_id = ids[1]
    where not list_contains(ids, parent_id)
),

-- Where a cycle leaves no root to reach, a path ends when it can go no further.
finished as (
    select ids, count(parent_id) = 0 as is_rooted
    from climbs
    left join hypernyms on synset_id = ids[1]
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
