-- The gloss position of a bigram_cell.
create or replace macro cell_gloss_start(cell) as (cell >> 20)::int + cell_start(cell);
