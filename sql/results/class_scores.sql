-- An aggregate over answers and their labels: precision, recall and F1 for each class, the score of
-- SemEval-2018 Task 10, and the number of right answers. As in the task's script, the score is the
-- mean of the two F1s, but 0 if either is 0. A ratio over no rows is null.
create or replace macro class_scores(answer, truth) as {
    'precision_positive': avg(truth::integer) filter (answer),
    'precision_negative': avg((not truth)::integer) filter (not answer),
    'recall_positive': avg(answer::integer) filter (truth),
    'recall_negative': avg((not answer)::integer) filter (not truth),
    'f1_positive': class_f1(answer, truth),
    'f1_negative': class_f1(not answer, not truth),
    'mean_f1': (class_f1(answer, truth) + class_f1(not answer, not truth)) / 2
        * (bool_or(answer and truth) and bool_or(not (answer or truth)))::integer,
    'correct': count(*) filter (answer = truth)
};

comment on macro class_scores is 'Aggregate: precision, recall and F1 per class, and mean F1';
