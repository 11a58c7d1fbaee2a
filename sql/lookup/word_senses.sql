-- One row is a value of the table's `word` column and a synset that it is a word of.
create or replace macro word_senses(word_table) as table
from spelling_matches(word_table)
qualify row_number() over (partition by word, synset_id order by preference) = 1;
