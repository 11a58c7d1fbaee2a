-- One row is a figure of a run. Runs of every task share this shape, so one chart serves them all.
create or replace view run_metrics as
with placed as (
    select
        run_id,
        count(synset_id)::double as placed,
        count(*) filter (operation = 'merge')::double as merged,
        count(*) filter (operation = 'attach')::double as attached,
        avg(confidence) as mean_confidence
    from placements
    where rank = 1
    group by run_id
),

judged as (
    select run_id, count(*) filter (discriminative)::double as discriminative
    from attribute_decisions
    group by run_id
),

figures as (
    select run_id, 'items' as metric, items::double as value from runs
    union all
    select run_id, metric, value
    from placed unpivot (value for metric in (placed, merged, attached, mean_confidence))
    union all
    select run_id, 'discriminative', discriminative from judged
    union all
    select run_id, metric, value
    from placement_scores unpivot (
        value for metric in (wu_palmer, lemma_match, recall, f1, exact, top_five, operation)
    )
    union all
    select run_id, metric, value
    from attribute_scores unpivot (
        value for metric in (
            precision_positive, precision_negative, recall_positive, recall_negative,
            f1_positive, f1_negative, mean_f1
        )
    )
    union all
    select run_id, 'best_f1', max(f1) from sweep_points group by run_id
    union all
    select run_id, 'best_gloss_size', first(gloss_size order by f1 desc, gloss_size)
    from sweep_points
    group by run_id
)

select run_id, task, system, source, created_at, metric, value from figures join runs using (run_id);

comment on view run_metrics is 'One figure of a run';
comment on column run_metrics.run_id is 'The run';
comment on column run_metrics.task is 'place, discriminate or sweep';
comment on column run_metrics.system is 'The system that answered';
comment on column run_metrics.source is 'The file or dictionary that the items came from';
comment on column run_metrics.created_at is 'When the run was saved, in UTC';
comment on column run_metrics.metric is 'What is measured, as in items, placed or f1';
comment on column run_metrics.value is 'The count, share or score';
