-- The function if(), for DuckDB 1 clients. Their parser turns it into CASE, so they have no such
-- function, while DuckDB 2 saves it in views and macros as a call.
create or replace macro if(condition, yes, no) as case when condition then yes else no end;

comment on macro if is 'Internal: lets DuckDB 1 run the views and macros that DuckDB 2 saved';
