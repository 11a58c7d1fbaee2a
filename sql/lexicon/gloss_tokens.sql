-- One row is a word of a gloss, examples included.
create or replace view gloss_tokens as
select synset_id, generate_subscripts(tokens, 1) as position, unnest(tokens) as token
from gloss_words;

comment on view gloss_tokens is 'A word of a gloss, examples included';
comment on column gloss_tokens.synset_id is 'The synset';
comment on column gloss_tokens.position is 'Place in the gloss, from 1';
comment on column gloss_tokens.token is 'The word, as tokenize gives it';
