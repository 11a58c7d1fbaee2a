-- One row is an opposite of the word in one of its senses.
create or replace macro antonyms(word_or_id) as table
with asked_word (word) as (select word_or_id::text)
select lemma, pos from related_words('asked_word') where relation = 'antonym' order by rank;

comment on macro table antonyms is 'A word''s opposites: lemma, pos';
