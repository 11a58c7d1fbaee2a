-- One row is the latest entry of a sense that the table's `serial` column names, unless it is
-- withdrawn. `first_accepted` sorts senses by when they were first accepted.
create or replace macro current_entries(serial_table) as table
select
    *,
    min((acceptance_id::bigint << 32) + position) over (partition by serial) as first_accepted
from acceptance_entries
where serial in (select serial from query_table(serial_table))
qualify acceptance_id = max(acceptance_id) over (partition by serial) and operation <> 'withdraw';

comment on macro table current_entries is 'Internal: the latest entry of each named sense';
