-- One row is a saved run of labelled triples, with the figures of the meaning_space paper's table.
create or replace view attribute_scores as
with scored as (
    select
        run_id,
        count(*) as triples,
        class_scores(discriminative, label) as scores,
        count(*) filter (decided_by is distinct from 'none') as decided,
        count(*) filter (len(unknown_words) > 0) as with_unknown_words
    from attribute_decisions
    where label is not null
    group by run_id
)

select run_id, system, triples, unnest(scores), decided, with_unknown_words
from scored
join runs using (run_id);

comment on view attribute_scores is 'The scores of a saved run of labelled triples';
comment on column attribute_scores.run_id is 'The run';
comment on column attribute_scores.system is 'The system that answered';
comment on column attribute_scores.triples is 'How many triples have a label';
comment on column attribute_scores.precision_positive is 'Share of the yes answers that are right';
comment on column attribute_scores.precision_negative is 'Share of the no answers that are right';
comment on column attribute_scores.recall_positive is
    'Share of the discriminative triples that got yes';
comment on column attribute_scores.recall_negative is 'Share of the other triples that got no';
comment on column attribute_scores.f1_positive is 'F1 of the discriminative class';
comment on column attribute_scores.f1_negative is 'F1 of the other class';
comment on column attribute_scores.mean_f1 is
    'Task 10''s score: their mean, 0 if either is 0, and null if all labels are the same';
comment on column attribute_scores.correct is 'How many answers are right';
comment on column attribute_scores.decided is 'Triples that did not just get the default no';
comment on column attribute_scores.with_unknown_words is
    'Triples with a word that the wordnet or the space lacks';
