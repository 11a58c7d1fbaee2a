-- One row is a synset and how far it lies below a root.
create or replace table synset_depths (synset_id text, min_depth integer, max_depth integer);

insert into synset_depths
with recursive stated as materialized (
    select synset_id, parent_id
    from hypernyms
    where synset_id in (
        from stale_synsets
        union all
        select ancestor_id from hypernym_closure semi join stale_synsets using (synset_id)
    )
),

on_cycles as materialized (
    select stated.synset_id
    from stated
    join hypernym_closure as above
        on above.synset_id = parent_id and above.ancestor_id = stated.synset_id
),

-- The synsets of a cycle with no root above it count as roots.
links as materialized (
    from stated
    where synset_id not in (
        from on_cycles
        except
        select synset_id
        from on_cycles
        join hypernym_closure using (synset_id)
        where ancestor_id not in (select synset_id from stated)
    )
),

upper_links as materialized (from links where synset_id in (select parent_id from links)),

-- `path` detects cycles. Leaves (four synsets in five) are left out of the recursion and joined
-- later.
descents (upper_id, path) as (
    select distinct parent_id, [parent_id]
    from links
    where parent_id not in (select synset_id from links)
    union all
    select distinct on (synset_id) synset_id, list_append(path, synset_id)
    from descents
    join upper_links on parent_id = upper_id
    where not list_contains(path, synset_id)
),

below_roots as (
    select synset_id, min(len(path)) as min_depth, max(len(path)) as max_depth
    from links
    join descents on upper_id = parent_id
    where not list_contains(path, synset_id)
    group by synset_id
)

select synset_id, coalesce(min_depth, 0), coalesce(max_depth, 0)
from stale_synsets
semi join synsets on id = synset_id
left join below_roots using (synset_id)
order by synset_id;

comment on table synset_depths is 'A synset and how far it lies below a root';
comment on column synset_depths.synset_id is 'The synset';
comment on column synset_depths.min_depth is 'Links on its shortest path to a root';
comment on column synset_depths.max_depth is 'Links on its longest path to a root';
