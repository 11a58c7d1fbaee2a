-- One row is a spelling of a concept's word in another language. Among a spelling's senses, the
-- concepts that have it as their preferred label come first.
create or replace view concept_spellings as
select
    lang, form, synset_id, text as lemma, is_respelled, position,
    row_number() over (
        partition by lang, form order by is_respelled, not is_label, concept_number, position
    )::integer as sense_number
from concept_translations
where kind = 'lemma';
