-- One row is a spelling of a concept's word in another language, with the columns of
-- translated_spellings and two more. Among a spelling's senses, the concepts that have it as their
-- preferred label come first.
create or replace view concept_spellings as
select
    lang, form, synset_id, text as lemma, pos,
    row_number() over (
        partition by lang, form order by is_respelled, not is_label, concept_number, position
    )::integer as sense_number,
    0 as tag_count, 'exact' as match, concat(3, 100000000 + sense_number) as preference,
    is_respelled, position
from concept_translations
where kind = 'lemma';
