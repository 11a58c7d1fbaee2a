-- An aggregate over answers and their labels: the F1 of the true class, or 0 if there is none.
create or replace macro class_f1(answer, truth) as
    2 * count_if(answer and truth) / greatest(count_if(answer) + count_if(truth), 1);

comment on macro class_f1 is 'Aggregate: the F1 of the true class';
