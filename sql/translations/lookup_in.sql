-- One row is a sense of a word of the named language.
create or replace macro lookup_in(word_or_id, word_language) as table
with asked_word (word, lang) as (select word_or_id::text, word_language::text)
select rank, synset_id, name, lemma, found.pos, sense_number, match, definition
from lookup_words_in('asked_word') as found
join synsets on id = synset_id
order by rank;

comment on macro table lookup_in is 'The senses of a word of the named language';
