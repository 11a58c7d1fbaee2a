-- The query position of a bigram_cell.
create or replace macro cell_start(cell) as (cell & 1048575)::int;
