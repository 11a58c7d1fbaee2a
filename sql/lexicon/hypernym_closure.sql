-- One row is a synset and one of its proper ancestors, through hypernym and instance links.
create or replace table hypernym_closure (synset_id text, ancestor_id text, distance integer);

insert into hypernym_closure
with recursive links as materialized (
    select synset_id as child_id, parent_id from hypernyms semi join stale_synsets using (synset_id)
),

-- Four synsets in five are leaves, so the walk covers parents only and children join afterwards.
upper_links as materialized (
    from links where child_id in (select parent_id from links)
),

-- `path` detects cycles. One path per pair and step is enough to find the shortest.
climbs (start_id, ancestor_id, path) as (
    select distinct parent_id, parent_id, [parent_id] from links
    union all
    select distinct on (start_id, parent_id) start_id, parent_id, list_append(path, parent_id)
    from climbs
    join upper_links on child_id = ancestor_id
    where not list_contains(path, parent_id)
),

-- Only stale synsets are walked. The ancestors of any other synset are still in this table.
reached as (
    select start_id, ancestor_id, len(path) as distance from climbs
    union all
    select start_id, known.ancestor_id, len(path) + distance
    from climbs
    join hypernym_closure as known on known.synset_id = climbs.ancestor_id
)

select child_id as synset_id, ancestor_id, min(distance)::integer as distance
from links
join reached on start_id = parent_id
where ancestor_id <> child_id
group by all
order by synset_id, distance;

comment on table hypernym_closure is 'A synset and one proper ancestor, instance links included';
comment on column hypernym_closure.synset_id is 'The lower synset';
comment on column hypernym_closure.ancestor_id is 'A synset above it';
comment on column hypernym_closure.distance is 'Links on the shortest path between them';
