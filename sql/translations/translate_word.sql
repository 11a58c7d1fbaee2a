-- One row is a sense of the word and a word of the other language for that sense.
create or replace macro translate_word(source_word, from_language, to_language) as table
with words as (from words_in(to_language))

select words.lemma as translation, synset_id, name, pos, definition
from lookup_in(source_word, from_language)
join words using (synset_id)
order by rank, position, translation;

comment on macro table translate_word is 'The words of another language for each sense of a word';
