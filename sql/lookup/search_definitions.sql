-- One row is a synset whose definition has every word of the text, in any inflection. Definitions
-- that hold the text as one phrase come first, and then the shorter ones.
create or replace macro search_definitions(search_text) as table
with asked_text as materialized (select tokenize(search_text) as phrase),

sought as materialized (select distinct unnest(phrase) as word from asked_text),

readings as materialized (select word, base, pos from spelling_matches('sought')),

-- Generate possible inflections of those base forms. spelling_matches keeps the real ones below.
vocabulary as materialized (
    select spelling[:length(spelling) - cut] || ending as word
    from (select distinct plain_spelling(base) as spelling from readings),
        range(3) as cuts (cut),
        unnest(['', 's', 'es', 'ies', 'ves', 'en', 'ed', 'ing', 'er', 'est']) as endings (ending)
    union
    select spelling from sense_spellings where is_irregular and lower(lemma) in (select base from readings)
),

-- A stop word matches only itself, so a search for "a" does not find "as".
variants as materialized (
    select word as sought_word, word as token from sought
    union
    select wanted.word, used.word
    from readings as wanted
    join spelling_matches('vocabulary') as used using (base, pos)
    where wanted.word not in (select word from stopwords)
),

variant_lists as (select list(token) as tokens from variants group by sought_word),

-- gloss_tokens is already tokenized but includes the examples, so it serves only as a first filter.
candidates as materialized (
    select id as synset_id, name, pos, definition, tokenize(definition) as words
    from synsets
    where id in (
        select synset_id
        from gloss_tokens
        join variants using (token)
        group by synset_id
        having count(distinct sought_word) = (select count(*) from sought)
    )
)

select
    row_number() over (
        order by
            not contains(
                ' ' || array_to_string(words, ' ') || ' ', ' ' || array_to_string(phrase, ' ') || ' '
            ),
            len(words), synset_id
    )::integer as rank,
    synset_id, name, pos, definition
from candidates, asked_text
where not exists (from variant_lists where not list_has_any(words, tokens))
order by rank;

comment on macro table search_definitions is
    'The synsets whose definitions have every word of a text: rank, synset_id, name, pos, definition';
