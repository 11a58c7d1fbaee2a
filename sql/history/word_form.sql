-- The spelling by which words are compared, as in the column `form` of `senses`.
create or replace macro word_form(lemma_text) as replace(lower(lemma_text), '_', ' ');

comment on macro word_form is 'Internal: a word in lower case, with spaces for underscores';
