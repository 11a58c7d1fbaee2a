-- One row is a text of `texts` (text_id, tokens) that has words left after the filters of the
-- profile in `settings`. `side` is 'wordnet' or 'outside', which decides whether compounds are
-- first joined with underscores, leftmost and longest first.
create or replace macro filtered_words(texts, settings, side) as table
with given as materialized (select text_id, tokens from query_table(texts)),

words as not materialized (
    select
        text_id,
        generate_subscripts(tokens, 1)::int as position,
        unnest(tokens) as word,
        unnest(tokens[2:]) as next_word
    from given
),

known_compounds as (
    select parts, parts[1] as word, parts[2] as next_word
    from (
        from ingested_compounds
        union all
        select string_split(form, ' ') from senses where origin = 'accepted' and contains(form, ' ')
    )
    where exists (from query_table(settings) where compounds in ('both', side))
),

candidates as (
    select text_id, list_sort(list({'position': position, 'rank': -len(parts), 'parts': parts})) as spans
    from words
    join known_compounds using (word, next_word)
    join given using (text_id)
    where tokens[position:position + len(parts) - 1] = parts
    group by text_id
),

chosen as (
    select
        text_id,
        unnest(list_reduce(list_transform(spans, lambda span: [span]), lambda kept, next:
            if(next[1].position >= kept[-1].position - kept[-1].rank, list_concat(kept, next), kept)
        )) as span
    from candidates
),

-- A compound stands at its first word's position, and its other words become NULL.
replacements as (
    select
        text_id,
        span.position + generate_subscripts(span.parts, 1) - 1 as position,
        unnest([array_to_string(span.parts, '_')]) as compound
    from chosen
),

joined as (
    select text_id, position, if(replacements.text_id is null, word, compound) as word
    from words
    left join replacements using (text_id, position)
)

select text_id, list(word order by position) as tokens
from joined
where word not in (select unnest(stoplist) from query_table(settings))
    and length(word) >= (select min_word_length from query_table(settings))
group by text_id;
