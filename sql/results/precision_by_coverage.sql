-- One row is an evaluated run and a threshold: the share of the input that is answered with at
-- least that confidence, and the share of those answers that are right. `accept` applies an
-- answer's operation as well as its synset, so precision_both is the figure for what it takes.
create or replace view precision_by_coverage as
with answers as (
    select
        run_id,
        coalesce(confidence, score, 0) as threshold,
        if(wu_palmer is null, null, gold_rank is not distinct from 1) as correct,
        operation_match
    from placement_judgements
    left join (from placements where rank = 1) using (run_id, item)
    union all
    select
        run_id,
        coalesce(greatest(probability, 1 - probability), (decided_by <> 'none')::integer, 1),
        discriminative = label,
        true
    from attribute_decisions
    where label is not null
),

steps as (
    select
        run_id,
        threshold,
        count(correct) as answered,
        count(*) filter (correct) as hits,
        count(*) filter (correct and operation_match) as full_hits,
        sum(count(*)) over (partition by run_id) as total
    from answers
    group by run_id, threshold
)

select
    run_id, system, threshold,
    (sum(answered) over surest_first)::integer as answers,
    sum(answered) over surest_first / total as coverage,
    sum(hits) over surest_first / sum(answered) over surest_first as "precision",
    sum(full_hits) over surest_first / sum(answered) over surest_first as precision_both
from steps
join runs using (run_id)
where answered > 0
window surest_first as (partition by run_id order by threshold desc);

comment on view precision_by_coverage is
    'How right an evaluated run is when only its surer answers count';
comment on column precision_by_coverage.run_id is 'The run';
comment on column precision_by_coverage.system is 'The system that answered';
comment on column precision_by_coverage.threshold is
    'Confidence or else score of a placement; chance of the answer given for a triple';
comment on column precision_by_coverage.answers is 'Answers at or above the threshold';
comment on column precision_by_coverage.coverage is 'Their share of all items';
comment on column precision_by_coverage."precision" is
    'Share of them with the right synset or label';
comment on column precision_by_coverage.precision_both is
    'Share that also have the right operation, if any: choose a threshold for accept by this';
