-- One row is an evaluated run of placements, with Task 14's figures.
create or replace view placement_scores as
with scored as (
    select
        run_id,
        count(*) as items,
        placement_figures(wu_palmer, lemma_match, gold_rank, operation_match) as figures
    from placement_judgements
    group by run_id
)

select run_id, system, scored.items, unnest(figures) from scored join runs using (run_id);

comment on view placement_scores is 'The scores of an evaluated run of placements';
comment on column placement_scores.run_id is 'The run';
comment on column placement_scores.system is 'The system that answered';
comment on column placement_scores.items is 'How many senses were judged';
comment on column placement_scores.wu_palmer is 'Mean Wu & Palmer score of the answered senses';
comment on column placement_scores.lemma_match is
    'Share of the answers that share a word with the right synset';
comment on column placement_scores.recall is 'Share of the senses that were answered';
comment on column placement_scores.f1 is 'Harmonic mean of wu_palmer and recall';
comment on column placement_scores.exact is 'Share of the senses with the right synset first';
comment on column placement_scores.top_five is 'Share with the right synset among the first five';
comment on column placement_scores.operation is 'Share with the right operation';
comment on column placement_scores."both" is
    'Share with the right synset first and the right operation';
