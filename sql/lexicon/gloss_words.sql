-- One row is a synset's gloss, examples included, as a list of words.
create or replace table gloss_words as
select id as synset_id, tokenize(gloss) as tokens from synsets order by id;

comment on table gloss_words is 'A synset''s gloss, examples included, as a list of words';
comment on column gloss_words.synset_id is 'The synset';
comment on column gloss_words.tokens is 'The words, as tokenize gives them';
