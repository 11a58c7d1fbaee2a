-- One row is a spelling that leaves out a translated word's optional marks, and a synset that it
-- finds. A word that has this spelling to begin with is here too, so that all the senses of the
-- spelling are ranked together. Ingesting or removing translations computes the table again.
create or replace table ingested_bare_spellings as
with words as (from translation_items where kind in ('lemma', 'inflection')),

marked as (
    from words where regexp_matches(form, '[\x{0301}\x{0590}-\x{06FF}\x{200E}\x{200F}’]')
),

respelled as materialized (
    from (
        select *, unnest([
            without_vowels(form), barest_spelling(form),
            without_vowels(full_hebrew_spelling(form)), barest_spelling(full_hebrew_spelling(form))
        ]) as bare_form
        from marked
    )
    where bare_form <> form
),

found as (
    select lang, lexicon, kind, ili, text, bare_form as form, position from respelled
    union
    select lang, lexicon, kind, ili, text, form, position
    from words
    semi join (select lang, bare_form as form from respelled) using (lang, form)
)

select found.*, dense_rank() over (
    partition by lang, lexicon, kind, form, pos order by frequency desc, ili
)::integer as sense_number
from found
join ili_frequencies using (ili)
order by lang, form;

comment on table ingested_bare_spellings is 'Internal: translated words without their vowel marks';
