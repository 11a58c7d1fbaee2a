-- One row is one of the first words of an item's definition, with its part in the sentence.
-- `item_table` has the columns item, pos and definition.
create or replace macro definition_words(item_table) as table
with split as (
    select
        item,
        pos,
        string_split(regexp_replace(definition, ' ?\([^()]*\)', '', 'g'), ' ')[:40] as pieces
    from query_table(item_table)
),

-- A hyphenated word stays whole, so that "ring-shaped" does not pass for a kind of ring.
written as materialized (
    select
        item,
        pos,
        position,
        array_to_string(tokenize(piece), ' ') as word,
        regexp_extract(piece, '[,;:.]$') as mark
    from (
        select item, pos, generate_subscripts(pieces, 1) as position, unnest(pieces) as piece
        from split
    )
),

vocabulary as (
    select distinct word from written
),

usage as (
    select
        word,
        coalesce(sum(tag_count + 1) filter (pos = 'n'), 0) / sum(tag_count + 1) as noun_share,
        bool_or(pos = 'v' and match = 'exact') as is_verb,
        bool_or(pos = 'v' and match = 'inflected' and not ends_with(word, 's')) as is_participle,
        bool_and(pos = 'r') as is_adverb,
        bool_or(pos = 'a') as is_adjective
    from word_senses('vocabulary')
    group by word
),

classed as (
    select
        written.*,
        coalesce(noun_share, 0) as noun_share,
        coalesce(is_verb, false) as is_verb,
        case
            when word in ('or', 'and') then 'coordinator'
            when word_class is not null then word_class
            when is_participle and noun_share < 0.5 then 'participle'
            when is_adverb then 'adverb'
            when is_adjective and noun_share < 0.5 then 'adjective'
            else 'content'
        end as kind
    from written
    left join usage using (word)
    left join stopwords using (word)
    where word <> ''
),

in_context as (
    select
        *,
        lag(word, 1, '') over sentence as previous_word,
        lag(mark, 1, ';') over sentence as previous_mark,
        lead(word, 1, '') over sentence as next_word,
        lead(kind, 1, 'end') over sentence as next_kind,
        lead(kind, 2, 'end') over sentence as kind_after_next
    from classed
    window sentence as (partition by item order by position)
),

headed as (
    select
        *,
        case
            when pos = 'v' then is_verb and kind <> 'preposition' and (
                previous_mark in (';', ',') or previous_word in ('to', 'or', 'and')
            )
            when word in ('someone', 'somebody') then true
            when noun_share = 0 or kind not in ('content', 'adjective', 'participle') then false
            when kind = 'participle' and next_kind in ('determiner', 'pronoun') and position > 1
                then false
            when mark = ',' or next_kind = 'coordinator' then noun_share >= 0.5
            when mark <> '' then true
            when next_kind = 'participle' then kind_after_next not in ('content', 'end')
                or noun_share >= 0.5 and ends_with(next_word, 'ing')
            when next_kind = 'adjective' then kind_after_next = 'preposition'
            else next_kind <> 'content'
        end as is_head,
        -- "a kind of oak" is an oak: a head such as "kind" is empty, and the next head is the
        -- genus.
        next_word = 'of' and word in (
            'any', 'one', 'some', 'each', 'either', 'kind', 'kinds', 'type', 'types', 'sort',
            'form', 'forms', 'variety', 'varieties', 'version', 'variant', 'species', 'breed',
            'class', 'subtype', 'example', 'instance', 'piece', 'member', 'style', 'brand',
            'bit', 'subset', 'subclass', 'category', 'name'
        ) or next_word in ('for', 'used', 'given') and word in ('term', 'word', 'name') as is_empty
    from in_context
),

-- A phrase runs from one preposition or relative word to the next.
phrased as (
    select
        *,
        bool_or(position <= 6 and word = 'of' and previous_word in (
            'quality', 'state', 'condition', 'property', 'characteristic', 'trait', 'fact'
        )) over (partition by item) as names_a_quality,
        count(*) filter (is_head and not is_empty) over so_far as heads,
        count(*) filter (previous_mark in (';', '.')) over so_far as clause,
        count(*) filter (kind in ('preposition', 'conjunction', 'pronoun', 'participle'))
            over so_far as phrase
    from headed
    window so_far as (partition by item order by position)
)

-- "The state or quality of being …" is a formula, and says little about the parent.
select
    item, position, word, kind, is_empty, heads,
    case
        when not is_head then 'other'
        when is_empty then 'empty head'
        when names_a_quality and phrase = 0 then 'quality head'
        when heads = 1 then 'genus'
        when phrase = min(phrase) filter (is_head and not is_empty) over (partition by item, clause)
            then 'second genus'
        else 'head'
    end as role
from phrased;

comment on macro table definition_words is
    'Internal: the first words of each definition in a table, with the genus marked';
