-- One row is a synset of the table's `synset_id` column and a word or phrase that may be one of its
-- attributes: a word of its definition or its parent's, or the name of an ancestor or a part.
-- `context` is the stretch of definition that the word stands in.
create or replace macro attribute_candidates(synset_table) as table
with near_sources as materialized (
    select sources.*, name as source_name, definition
    from attribute_sources(synset_table) as sources
    join synsets on id = source_id
    where link <> 'hyponym'
),

-- Text in brackets is removed, since it is usually a label or a date.
definitions as (
    select
        * exclude (definition),
        string_split_regex(trim(regexp_replace(definition, '\([^)]*\)', '', 'g')), '\s+') as chunks,
        list_transform(chunks, lambda chunk: regexp_replace(chunk, '^\PL+|(''s)?\PL*$', '', 'g'))
            as words
    from near_sources
    where link = 'own' or link = 'ancestor' and distance = 1
),

places as materialized (
    select
        *,
        words[position] as word,
        chunks[position] || ' ' || words[position + 1] as with_next,
        array_to_string(chunks[greatest(position - 2, 1):position + 2], ' ') as context
    from (select *, generate_subscripts(words, 1) as position from definitions)
    where not is_denied(words, position)
),

-- Two words stay together if they form a noun ("citrus fruit") or a place ("southern Asia").
compounds as materialized (
    from places
    where (lower(with_next) in (select form from senses where pos = 'n')
        or regexp_matches(with_next, '^\pL*(ern|ical|al) \p{Lu}'))
        and lower(word) not in (select word from stopwords)
),

single_words as (
    from places
    anti join compounds
        on compounds.synset_id = places.synset_id and compounds.source_id = places.source_id
            and places.position - compounds.position in (0, 1)
)

select synset_id, word as attribute, link, distance, source_id, source_name, context
from single_words
union all
select synset_id, with_next, link, distance, source_id, source_name, context
from compounds
union all
select near_sources.synset_id, lemma, link, distance, source_id, source_name, null
from near_sources
join senses on senses.synset_id = source_id and position = 1
where link <> 'own';

comment on macro table attribute_candidates is
    'Internal: words that may be attributes of each synset in the named table';
