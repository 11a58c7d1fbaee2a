-- An aggregate over answers and their labels: the F1 of the true class. It is null if all labels
-- are the same, as F1 then says nothing about telling the classes apart.
create or replace macro class_f1(answer, truth) as
    case when bool_or(truth) and bool_or(not truth) then
        2 * count_if(answer and truth) / (count_if(answer) + count_if(truth))
    end;

comment on macro class_f1 is 'Aggregate: the F1 of the true class';
