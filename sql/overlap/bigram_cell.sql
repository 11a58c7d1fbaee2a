-- Packs a shared bigram's two positions into one number: their difference in the high bits, and the
-- query position in the low bits. Consecutive bigrams of a phrase get consecutive numbers.
create or replace macro bigram_cell(query_position, gloss_position) as
    (gloss_position - query_position)::bigint * 1048576 + query_position;
