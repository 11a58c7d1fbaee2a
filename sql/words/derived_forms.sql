-- One row is a form of the word in another part of speech, as death is of die.
create or replace macro derived_forms(word_or_id) as table
with asked_word (word) as (select word_or_id::text)
select lemma, pos from related_words('asked_word') where relation = 'derived' order by rank;

comment on macro table derived_forms is 'A word''s forms in other parts of speech: lemma, pos';
