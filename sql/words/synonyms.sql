-- One row is a word that shares a synset with the given one.
create or replace macro synonyms(word_or_id) as table
with asked_word (word) as (select word_or_id::text)
select lemma, pos from related_words('asked_word') where relation = 'synonym' order by rank;

comment on macro table synonyms is 'The other words of a word''s synsets: lemma, pos';
