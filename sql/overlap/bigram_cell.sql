-- A shared bigram's two positions as one number: its diagonal, then its place in the query. The
-- next bigram of the same phrase is the next number.
create or replace macro bigram_cell(query_position, gloss_position) as
    (gloss_position - query_position)::bigint * 1048576 + query_position;
