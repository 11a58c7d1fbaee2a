-- One row is a saved run of labelled triples and a category of attributes. The categories are those
-- that evaluate was given, or else the lexicographer class of each attribute's commonest sense.
create or replace view attribute_scores_by_category as
with labelled as not materialized (from attribute_decisions where label is not null),

attribute_words as (select distinct attribute as word from labelled),

classes as (
    select distinct on (word) word as attribute, category
    from word_senses('attribute_words')
    join synsets on id = synset_id
    order by match, tag_count desc, preference
),

categorised as (
    select run_id, discriminative, label, category
    from labelled
    semi join attribute_categories using (run_id)
    left join attribute_categories using (run_id, attribute)
    union all
    select run_id, discriminative, label, category
    from labelled
    anti join attribute_categories using (run_id)
    left join classes using (attribute)
),

scored as (
    select
        run_id,
        coalesce(category, 'uncategorised') as category,
        count(*) as triples,
        class_scores(discriminative, label) as scores
    from categorised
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
