-- One row is the latest decision on a sense in the review app. The columns are those of a review
-- sheet, so `accept` reads these rows as they are.
create or replace view review_decisions as
with latest as (
    from review_steps qualify decided_at = max(decided_at) over (partition by run_id, item)
),

reviewed as materialized (
    select
        run_id, item, sense_id, answer.pos, answer.synset_id, operation,
        answer.term as placed_term,
        answer.definition as placed_definition,
        coalesce(latest.term, answer.term) as term,
        nullif(coalesce(latest.definition, answer.definition), '') as definition,
        latest.accept, latest.relation, target_id, target_item, decided_at
    from latest
    join placements as answer using (run_id, item)
    where rank = 1
),

with_targets as (
    select
        own.*,
        coalesce(
            own.target_id, coalesce(edited.term, other.term) || ' [' || other.sense_id || ']'
        ) as target,
        coalesce(synsets.name, edited.term, other.term) as place,
        replace(synsets.pos, 's', 'a') as target_pos
    from reviewed as own
    left join synsets on id = own.target_id
    left join (from placements where rank = 1) as other
        on other.run_id = own.run_id and other.item = own.target_item
    left join reviewed as edited on edited.run_id = own.run_id and edited.item = own.target_item
)

select
    run_id, item, sense_id, term,
    case when target is null then pos else target_pos end as pos,
    definition, accept,
    case when relation <> 'same_as' then target end as parent,
    case when relation = 'same_as' then target end as same_as,
    nullif(relation, 'same_as') as relation,
    place, target_item, decided_at,
    review_key(placed_term, pos, placed_definition, synset_id, operation) as review_key
from with_targets
order by run_id, item;

comment on view review_decisions is 'The latest decision on a sense in the review app';
comment on column review_decisions.run_id is 'The run under review';
comment on column review_decisions.item is 'The sense''s place in the input, from 0';
comment on column review_decisions.sense_id is 'The input''s id for the sense';
comment on column review_decisions.term is 'The headword, as edited';
comment on column review_decisions.pos is 'That of the chosen synset; NULL at another row';
comment on column review_decisions.definition is 'The definition, as edited';
comment on column review_decisions.accept is 'yes, no or skip; NULL if the row is only edited';
comment on column review_decisions.parent is 'The id of the synset to attach under, or term [id]';
comment on column review_decisions.same_as is 'The synset or row to merge into, named likewise';
comment on column review_decisions.relation is 'With a parent, hypernym or instance_hypernym';
comment on column review_decisions.place is 'The name of that synset, or the term of that row';
comment on column review_decisions.target_item is 'The item of that row';
comment on column review_decisions.decided_at is 'When, in UTC';
comment on column review_decisions.review_key is 'What identifies the row for accept';
