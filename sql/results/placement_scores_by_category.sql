-- One row is an evaluated run of placements and the lexicographer class of the right synsets. Of a
-- sense's several right synsets the first counts, so that its category is the same in every run.
create or replace view placement_scores_by_category as
with scored as (
    select
        run_id,
        coalesce(category, 'uncategorised') as category,
        count(*) as items,
        placement_figures(wu_palmer, lemma_match, gold_rank, operation_match) as figures
    from placement_judgements
    left join synsets on id = gold_ids[1]
    group by 1, 2
)

select run_id, system, category, scored.items, unnest(figures) from scored join runs using (run_id);

comment on view placement_scores_by_category is
    'The scores of an evaluated run of placements in one category';
comment on column placement_scores_by_category.run_id is 'The run';
comment on column placement_scores_by_category.system is 'The system that answered';
comment on column placement_scores_by_category.category is
    'Lexicographer class of the right synset; of several, the first in the key';
comment on column placement_scores_by_category.items is 'How many senses belong in the category';
comment on column placement_scores_by_category.wu_palmer is
    'Mean Wu & Palmer score of the answered senses';
comment on column placement_scores_by_category.lemma_match is
    'Share of the answers that share a word with the right synset';
comment on column placement_scores_by_category.recall is 'Share of the senses that were answered';
comment on column placement_scores_by_category.f1 is 'Harmonic mean of wu_palmer and recall';
comment on column placement_scores_by_category.exact is
    'Share of the senses with the right synset first';
comment on column placement_scores_by_category.top_five is
    'Share with the right synset among the first five';
comment on column placement_scores_by_category.operation is 'Share with the right operation';
comment on column placement_scores_by_category."both" is
    'Share with the right synset first and the right operation';
