-- One row is the latest entry of a sense that the table's `serial` column names, unless it is
-- withdrawn.
create or replace macro current_entries(serial_table) as table
from acceptance_entries
where serial in (select serial from query_table(serial_table))
qualify acceptance_id = max(acceptance_id) over (partition by serial) and operation <> 'withdraw';

comment on macro table current_entries is 'Internal: the latest entry of each named sense';
