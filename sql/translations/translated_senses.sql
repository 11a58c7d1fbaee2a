-- One row is a word of another language in a synset, as one lexicon gives it. The lexicon of a
-- concept's own translations is the hierarchy itself.
create or replace view translated_senses as
select
    lang, lexicon, text as lemma, form, replace(pos, 's', 'a') as pos, id as synset_id,
    sense_number, position
from translation_items join synsets using (ili)
where kind = 'lemma'
union all
select lang, (select name from wordnet), lemma, form, pos, synset_id, sense_number, position
from concept_spellings
where not is_respelled;

comment on view translated_senses is 'A word of another language in a synset';
comment on column translated_senses.lang is 'Its language in BCP 47';
comment on column translated_senses.lexicon is 'The lexicon that gives it';
comment on column translated_senses.lemma is 'The word as it is written';
comment on column translated_senses.form is 'The lemma as lookup compares it, with its accents';
comment on column translated_senses.pos is 'n, v, a (satellites included) or r';
comment on column translated_senses.synset_id is 'The synset that the word is in';
comment on column translated_senses.sense_number is 'Rank among the senses of this form and pos';
comment on column translated_senses.position is 'Order in the lexicon''s file';
