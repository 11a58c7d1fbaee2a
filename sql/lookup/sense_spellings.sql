-- One row is a spelling that leads to a sense with no suffix rule: its own, or an irregular form.
create or replace table sense_spellings (
    -- Compression would slow the ingest, and decompression would double the time of a lookup.
    spelling text using compression uncompressed,
    lemma text using compression uncompressed,
    synset_id text using compression uncompressed,
    pos text, sense_number integer, position integer, tag_count integer,
    is_irregular boolean, false_forms text
);

insert into sense_spellings
with own as materialized (
    -- Nine forms in ten are already plain, and this test is faster than plain_spelling.
    select
        case when regexp_full_match(form, '[a-z ]*') then form else plain_spelling(form) end
            as spelling,
        lemma, synset_id, pos, sense_number, position, tag_count
    from senses
    semi join stale_synsets using (synset_id)
),

exceptions as materialized (
    select distinct pos, plain_spelling(form) as inflected, plain_spelling(base) as base
    from inflections
),

phrases as materialized (
    select *, string_split(spelling, ' ') as words from own where contains(spelling, ' ')
),

irregular as (
    select own.* replace (inflected as spelling)
    from own
    join exceptions on base = spelling and exceptions.pos = own.pos and inflected <> base
    union
    select phrases.* exclude (words) replace (inflected || spelling[length(base) + 1:] as spelling)
    from phrases
    join exceptions on base = words[1] and exceptions.pos = phrases.pos and inflected <> base
    union
    select phrases.* exclude (words) replace (left(spelling, -length(base)) || inflected as spelling)
    from phrases
    join exceptions on base = words[-1] and exceptions.pos = phrases.pos and inflected <> base
),

-- A thesaurus names its concepts in the plural, and people look for them in the singular.
singulars as (
    select * exclude (guess) replace (guess.stem as spelling)
    from (
        select *, unnest(suffix_guesses(spelling)) as guess
        from own where exists (from wordnet where taxonomy_format is not null)
    )
    where guess.pos = 'n'
),

-- A listed exception overrides the rules: "bed" is not a form of "be".
overridden as (
    select pos, guess.stem as spelling, '|' || string_agg(inflected, '|') || '|' as false_forms
    from (select pos, inflected, unnest(suffix_guesses(inflected)) as guess from exceptions)
    where guess.pos = pos
    group by all
)

select own.*, false, coalesce(false_forms, '') from own left join overridden using (pos, spelling)
union all
select *, true, '' from (from irregular union all from singulars)
order by spelling;

comment on table sense_spellings is 'Internal: the index that lookup searches';
