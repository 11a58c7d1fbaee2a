-- An aggregate over rows like those of placement_judgements: Task 14's four figures, then the
-- shares of all senses with the right synset first, among the first five, with the right
-- operation, and with both that and the right synset first.
create or replace macro placement_figures(closeness, shares_word, place, same_operation) as {
    'wu_palmer': coalesce(avg(closeness), 0),
    'lemma_match': coalesce(avg(shares_word::integer), 0),
    'recall': count(closeness) / count(*),
    'f1': coalesce(2 / (1 / nullif(avg(closeness), 0) + count(*) / count(closeness)), 0),
    'exact': count(*) filter (place = 1) / count(*),
    'top_five': count(*) filter (place <= 5) / count(*),
    'operation': count(*) filter (same_operation) / count(*),
    'both': count(*) filter (place = 1 and same_operation) / count(*)
};

comment on macro placement_figures is 'Aggregate: Task 14''s figures over judged placements';
