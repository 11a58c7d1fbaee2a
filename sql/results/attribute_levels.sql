-- One row is a saved run and a level of the hierarchy, with how often an attribute was first found
-- in a definition at that level. Each of a triple's two concepts counts for itself.
create or replace view attribute_levels as
with finds as (
    select run_id, unnest([distance1, distance2]) as distance from attribute_decisions
)

select
    run_id,
    system,
    case distance when 0 then 'own' else 'hypernym' end as level,
    distance,
    count(*) as found,
    count(*) / sum(count(*)) over (partition by run_id) as share
from finds
join runs using (run_id)
where distance is not null
group by run_id, system, distance;

comment on view attribute_levels is 'How often a run found an attribute at a level';
comment on column attribute_levels.run_id is 'The run';
comment on column attribute_levels.system is 'The system that answered';
comment on column attribute_levels.level is 'own for the concept''s definitions, else hypernym';
comment on column attribute_levels.distance is 'Hypernym links from the concept to the definition';
comment on column attribute_levels.found is 'How many times the attribute was first found there';
comment on column attribute_levels.share is 'That count as a share of all the run''s finds';
