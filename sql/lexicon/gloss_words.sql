-- One row is a synset's gloss, examples included, as a list of words.
create or replace table gloss_words (synset_id text, tokens text[]);

insert into gloss_words
select id, tokenize(gloss) from synsets semi join stale_synsets on synset_id = id order by id;

comment on table gloss_words is 'A synset''s gloss, examples included, as a list of words';
comment on column gloss_words.synset_id is 'The synset';
comment on column gloss_words.tokens is 'The words, as tokenize gives them';
