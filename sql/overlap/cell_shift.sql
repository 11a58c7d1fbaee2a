-- The gloss position of a bigram_cell, less its query position.
create or replace macro cell_shift(cell) as (cell >> 20)::int;
