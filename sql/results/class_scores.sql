-- An aggregate over answers and their labels: precision, recall and F1 for each class, and the
-- mean of the two F1s, which is the score of SemEval-2018 Task 10. A share of nothing counts as 0.
create or replace macro class_scores(answer, truth) as {
    'precision_positive': coalesce(avg(truth::integer) filter (answer), 0),
    'precision_negative': coalesce(avg((not truth)::integer) filter (not answer), 0),
    'recall_positive': coalesce(avg(answer::integer) filter (truth), 0),
    'recall_negative': coalesce(avg((not answer)::integer) filter (not truth), 0),
    'f1_positive': class_f1(answer, truth),
    'f1_negative': class_f1(not answer, not truth),
    'mean_f1': (class_f1(answer, truth) + class_f1(not answer, not truth)) / 2
};

comment on macro class_scores is 'Aggregate: precision, recall and F1 per class, and mean F1';
