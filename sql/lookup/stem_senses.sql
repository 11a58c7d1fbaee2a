-- One row is a row of the table, which is like sense_spellings, in the order that spelled_stems
-- counts them. Python loads one text much faster than five values.
create or replace macro stem_senses(spelling_table) as table
select concat_ws(chr(31), synset_id, lemma, pos, sense_number, tag_count) as sense
from query_table(spelling_table)
order by spelling, is_irregular, pos, lower(lemma), sense_number, position;
