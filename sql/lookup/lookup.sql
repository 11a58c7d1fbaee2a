-- One row is a sense of the word, as people type it, or the sense that an id names.
create or replace macro lookup(word_or_id) as table
with asked_word (word) as (select word_or_id::text)
select rank, synset_id, name, lemma, found.pos, sense_number, tag_count, base, match, definition
from lookup_words('asked_word') as found
join synsets on id = synset_id
order by rank;

comment on macro table lookup is 'The senses of a word as people type it, or of an id';
