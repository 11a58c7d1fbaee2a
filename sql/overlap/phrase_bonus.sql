-- What phrases add to an overlap score. A phrase of n tokens scores n², of which n are already
-- counted as shared tokens.
create or replace macro phrase_bonus(phrase_runs) as
    coalesce(list_sum(list_transform(phrase_runs, lambda run: run.size * (run.size - 1))), 0)::int;
