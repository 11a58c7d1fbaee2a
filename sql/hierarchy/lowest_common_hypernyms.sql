-- One row is a deepest common ancestor of two synsets, which may be one of the two. Several may
-- tie.
create or replace macro lowest_common_hypernyms(id_a, id_b) as table
with both_ends (end_id, is_first_end) as (
    select *, true from synset_named(id_a)
    union all
    select *, false from synset_named(id_b)
),

above as (
    select is_first_end, end_id as ancestor_id, 0 as distance from both_ends
    union all
    select is_first_end, ancestor_id, distance
    from both_ends
    join hypernym_closure on synset_id = end_id
),

common as (
    select
        ancestor_id as synset_id,
        min(distance) filter (is_first_end) as distance_a,
        min(distance) filter (not is_first_end) as distance_b
    from above
    group by ancestor_id
    having count(*) = 2
)

select synset_id, name, max_depth, distance_a, distance_b
from common
join synset_depths using (synset_id)
join synsets on id = synset_id
qualify max_depth = max(max_depth) over ()
order by name;

comment on macro table lowest_common_hypernyms is
    'The deepest synsets above both: synset_id, name, max_depth, distance_a, distance_b';
