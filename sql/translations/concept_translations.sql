-- One row is a text of a live concept's record in another language. A word has a further row for
-- each other spelling that finds it, as in ingested_bare_spellings.
create or replace table concept_translations (
    lang text, kind text, synset_id text, pos text, text text, form text, is_respelled boolean,
    is_label boolean, position integer, concept_number bigint
);

insert into concept_translations
with listed as (
    select
        id as synset_id, pos, number, unnest(translations, recursive := true),
        generate_subscripts(translations, 1) as place
    from current_concepts
    where translations is not null and not is_obsolete and id in (from stale_synsets)
),

texts as materialized (
    select
        *, case when kind <> 'definition' then foreign_spelling(text) end as form,
        row_number() over (partition by synset_id, lang order by kind <> 'label', place) as position
    from listed
),

respelled as (
    select distinct *, unnest([without_vowels(form), barest_spelling(form)]) as bare_form
    from texts
    where regexp_matches(form, '[\x{0301}\x{0590}-\x{06FF}\x{200E}\x{200F}’]')
)

select
    lang, if(kind = 'definition', kind, 'lemma'), synset_id, pos, text, bare_form,
    bare_form <> form, kind = 'label', position, number
from (select *, form as bare_form from texts union all from respelled where bare_form <> form)
order by lang, bare_form;

comment on table concept_translations is 'Internal: the texts that concepts have in other languages';
