-- One row is a spelling in another language and a synset that it finds: that of a lemma, or of a
-- form that the lexicon lists, with or without its vowel marks. Of a spelling's rows, those that
-- sort first by `preference` fit best.
create or replace view translated_spellings as
-- A spelling in both tables has all its senses in the first, whose ranks therefore come first.
with spellings as (
    select *, 1 as source_order from ingested_bare_spellings
    union all by name
    select *, 2 as source_order from translation_items where kind in ('lemma', 'inflection')
)
select
    lang, form, id as synset_id, text as lemma, replace(pos, 's', 'a') as pos, sense_number,
    0 as tag_count,
    case kind when 'lemma' then 'exact' else 'inflected' end as match,
    concat(
        source_order, match, instr('nvar', replace(pos, 's', 'a')), 10000 + sense_number, lexicon,
        100000000 + position
    ) as preference
from spellings join synsets using (ili);
