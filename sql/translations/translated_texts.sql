-- One row is a definition or an example of a synset in another language.
create or replace view translated_texts as
select lang, lexicon, id as synset_id, kind, text, position
from translation_items join synsets using (ili)
where kind in ('definition', 'example')
union all
select lang, (select name from wordnet), synset_id, kind, text, position
from concept_translations
where kind = 'definition';

comment on view translated_texts is 'A definition or an example in another language';
comment on column translated_texts.lang is 'Its language in BCP 47';
comment on column translated_texts.lexicon is 'The lexicon that gives it';
comment on column translated_texts.synset_id is 'The synset that it is about';
comment on column translated_texts.kind is 'definition or example';
comment on column translated_texts.text is 'The definition or example';
comment on column translated_texts.position is 'Order in the lexicon''s file';
