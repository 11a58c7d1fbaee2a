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

phrases as materialized (
    select *, string_split(spelling, ' ') as words from own where contains(spelling, ' ')
),

-- A verb inflects its first word, and any other phrase its last. Names are left to the suffix rules,
-- but a taxonomy's capitals say nothing about names.
heads as materialized (
    from (
        select *, spelling as head from own where not contains(spelling, ' ')
        union all
        select * exclude (words), if(pos = 'v', words[1], words[-1]) from phrases
    )
    where contains(lemma, head) or exists (from wordnet where taxonomy_format is not null)
),

irregular as (
    select heads.* exclude (head) replace (
        case heads.pos
            when 'v' then inflected || spelling[length(head) + 1:]
            else left(spelling, -length(head)) || inflected
        end as spelling
    )
    from heads
    join unlisted_inflections('heads') as unlisted on base = head and unlisted.pos = heads.pos
    union
    select own.* replace (inflected as spelling)
    from own
    join ingested_inflections as listed
        on base = spelling and listed.pos = own.pos and inflected <> base
    union
    select phrases.* exclude (words) replace (inflected || spelling[length(base) + 1:] as spelling)
    from phrases
    join ingested_inflections as listed
        on base = words[1] and listed.pos = phrases.pos and inflected <> base
    union
    select phrases.* exclude (words) replace (left(spelling, -length(base)) || inflected as spelling)
    from phrases
    join ingested_inflections as listed
        on base = words[-1] and listed.pos = phrases.pos and inflected <> base
),

-- A thesaurus names its concepts in the plural, and people look for them in the singular.
singulars as (
    select * exclude (guess) replace (guess.stem as spelling)
    from (
        select *, unnest(suffix_guesses(spelling)) as guess
        from own
        where own_language() = 'en' and exists (from wordnet where taxonomy_format is not null)
    )
    where guess.pos = 'n'
)

-- The suffix rules are English, and none applies where false_forms is null.
select own.*, false, case own_language() when 'en' then coalesce(false_forms, '') end
from own
left join ingested_false_forms using (pos, spelling)
union all
select *, true, '' from (from irregular union all from singulars)
order by spelling;

comment on table sense_spellings is 'Internal: the index that lookup searches';
