-- One row is a saved run of labelled triples and a category of attributes.
create or replace view attribute_scores_by_category as
with scored as (
    select run_id, category, count(*) as triples, class_scores(discriminative, label) as scores
    from triple_categories
    join attribute_decisions using (run_id, item)
    group by 1, 2
)

select run_id, system, category, triples, unnest(scores) from scored join runs using (run_id);

comment on view attribute_scores_by_category is 'The scores of a run in a category of attributes';
comment on column attribute_scores_by_category.run_id is 'The run';
comment on column attribute_scores_by_category.system is 'The system that answered';
comment on column attribute_scores_by_category.category is
    'From the categories file, or else a lexicographer class';
comment on column attribute_scores_by_category.triples is
    'Labelled triples whose attribute is in the category';
comment on column attribute_scores_by_category.precision_positive is
    'Share of the yes answers that are right';
comment on column attribute_scores_by_category.precision_negative is
    'Share of the no answers that are right';
comment on column attribute_scores_by_category.recall_positive is
    'Share of the discriminative triples that got yes';
comment on column attribute_scores_by_category.recall_negative is
    'Share of the other triples that got no';
comment on column attribute_scores_by_category.f1_positive is 'F1 of the discriminative class';
comment on column attribute_scores_by_category.f1_negative is 'F1 of the other class';
comment on column attribute_scores_by_category.mean_f1 is
    'Task 10''s score: their mean, 0 if either is 0, and null if all labels are the same';
comment on column attribute_scores_by_category.correct is 'How many answers are right';
