-- One row is a figure of a run. Runs of every task share this shape, so one chart serves them all.
-- Maps stand in for UNPIVOT, which DuckDB 1.5.0 to 1.5.3 cannot read from a stored view.
create or replace view run_metrics as
with figures as (
    select run_id, map {'items': items::double} as named from runs
    union all
    select run_id, map {
        'placed': count(synset_id),
        'merged': count(*) filter (operation = 'merge'),
        'attached': count(*) filter (operation = 'attach'),
        'mean_confidence': avg(confidence)::double
    }
    from placements
    where rank = 1
    group by run_id
    union all
    select run_id, map {'discriminative': count(*) filter (discriminative)}
    from attribute_decisions
    group by run_id
    union all
    select run_id, map {
        'wu_palmer': wu_palmer, 'lemma_match': lemma_match, 'recall': recall, 'f1': f1,
        'exact': exact, 'top_five': top_five, 'operation': operation, 'both': "both"
    }
    from placement_scores
    union all
    select run_id, map {
        'precision_positive': precision_positive, 'precision_negative': precision_negative,
        'recall_positive': recall_positive, 'recall_negative': recall_negative,
        'f1_positive': f1_positive, 'f1_negative': f1_negative, 'mean_f1': mean_f1
    }
    from attribute_scores
    union all
    select run_id, map {
        'best_f1': max(f1), 'best_gloss_size': first(gloss_size order by f1 desc, gloss_size)
    }
    from sweep_points
    group by run_id
),

listed as (
    select run_id, unnest(map_keys(named)) as metric, unnest(map_values(named)) as value from figures
)

select run_id, task, system, source, created_at, metric, value
from listed
join runs using (run_id)
where value is not null;

comment on view run_metrics is 'One figure of a run';
comment on column run_metrics.run_id is 'The run';
comment on column run_metrics.task is 'place, discriminate or sweep';
comment on column run_metrics.system is 'The system that answered';
comment on column run_metrics.source is 'The file or dictionary that the items came from';
comment on column run_metrics.created_at is 'When the run was saved, in UTC';
comment on column run_metrics.metric is 'What is measured, as in items, placed or f1';
comment on column run_metrics.value is 'The count, share or score';
