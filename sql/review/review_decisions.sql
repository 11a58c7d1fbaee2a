-- One row is the latest decision on a sense in the review app. The columns are those of a review
-- sheet, so `accept` reads these rows as they are.
create or replace view review_decisions as
with latest as (
    from review_steps qualify decided_at = max(decided_at) over (partition by run_id, item)
),

-- A sense may be placed at another row, which a sheet names by its term, as edited, and its id.
other_rows as (
    select
        run_id,
        item as target_item,
        coalesce(latest.term, placements.term) as row_term,
        row_term || ' [' || sense_id || ']' as row_reference
    from placements
    left join latest using (run_id, item)
    where rank = 1
)

select
    run_id, item, sense_id,
    coalesce(latest.term, answer.term) as term,
    case when accept = 'yes' then replace(synsets.pos, 's', 'a') else answer.pos end as pos,
    nullif(coalesce(latest.definition, answer.definition), '') as definition,
    accept,
    case when latest.relation <> 'same_as' then coalesce(target_id, row_reference) end as parent,
    case when latest.relation = 'same_as' then coalesce(target_id, row_reference) end as same_as,
    nullif(latest.relation, 'same_as') as relation,
    coalesce(synsets.name, row_term) as place,
    target_item, decided_at,
    review_key(answer.term, answer.pos, answer.definition, synset_id, operation) as review_key
from latest
join placements as answer using (run_id, item)
left join other_rows using (run_id, target_item)
left join synsets on id = target_id
where rank = 1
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
