-- One row is a synset that an item's own words name, and the `role` that they have in the entry.
-- `item_table` has the columns item, term, pos, aliases and short_clauses; `word_table` is their
-- definition_words.
-- `share` is how often the word has this meaning, from the corpus counts and the sense order.
create or replace macro placement_word_matches(item_table, word_table) as table
with terms as materialized (
    select item, term, pos, tokenize(term)[:12] as tokens, array_to_string(tokens, ' ') as name
    from query_table(item_table)
),

-- The head of "method of depreciation" comes before its preposition; a verb's comes first.
term_heads as (
    select
        item,
        case
            when pos = 'v' then tokens[:1]
            else string_split(regexp_replace(name, ' (of|in|for|on|with|by|to) .*', ''), ' ')
        end as tokens
    from terms
),

-- Each word of the definition, with the phrases that may end or begin at it.
runs as (
    select
        *,
        list(word) over (sentence rows 4 preceding) as behind,
        list(word) over (sentence rows between current row and 4 following) as ahead
    from query_table(word_table)
    window sentence as (partition by item order by position)
),

-- `position` and `heads` are those of the definition's word, or 0 for a phrase from elsewhere.
phrases as materialized (
    select item, 'known' as role, term as word, 0 as position, len(tokens) as size, 0 as heads
    from terms
    union all
    select item, 'term head', array_to_string(tokens[-size:], ' '), 0, size, 0
    from term_heads, range(1, 6) as sizes (size)
    where size <= len(tokens)
    union all
    select item, 'term head', array_to_string(tokens[-3:], ' '), 0, 3, 0
    from terms
    where tokens[-2] = 'of'
    union all
    select item, 'term ending', right(tokens[-1], size), 0, size, 0
    from term_heads, range(4, 15) as sizes (size)
    where size <= length(tokens[-1]) - 2
    union all
    select item, 'term word', unnest(tokens), 0, 1, 0 from terms where len(tokens) > 1
    union all
    select item, 'alias', unnest(aliases), 0, 1, 0 from query_table(item_table)
    union all
    select item, 'whole clause', unnest(short_clauses), 0, 1, 0 from query_table(item_table)
    union all
    select
        item,
        role,
        array_to_string(if(pos = 'v', ahead[:size], behind[-size:]), ' '),
        position,
        size,
        heads
    from runs
    join terms using (item), range(1, 6) as sizes (size)
    where if(pos = 'v', ahead[size], behind[-size]) is not null
        and (role <> 'other' or size <= 3 and kind in ('content', 'adjective', 'participle'))
    union all
    select item, role, array_to_string(ahead[:size], ' '), position, size, heads
    from runs, range(3, 6) as sizes (size)
    where role <> 'other' and ahead[2] = 'of' and size <= len(ahead)
),

spellings as (
    select distinct word from phrases
),

meanings as materialized (
    select
        word, lemma, pos, synset_id, sense_number,
        (tag_count + 1 / sense_number)
            / sum(tag_count + 1 / sense_number) over (partition by word, pos) as share,
        count(*) over (partition by word, pos) as polysemy
    from word_senses('spellings')
),

-- A term that is only a narrow, broad or related synonym of a concept is not a known sense.
named as materialized (
    select
        phrases.* replace (if(role = 'known' and scope <> 'hidden', scope, role) as role),
        synset_id, sense_number, share, polysemy, meanings.pos = terms.pos as has_same_pos
    from phrases
    join meanings using (word)
    join terms using (item)
    left join synonym_scopes using (synset_id, lemma)
),

derivations as (
    select source_id, target_id from sense_relations where relation = 'derivation'
    union all
    select source_id, target_id from relations where relation = 'attribute'
),

-- "The quality of being stocky" points to the nouns of stocky, and of the adjectives like it.
other_classes as (
    select item, word, synset_id, share
    from named
    where not has_same_pos and position between 1 and 10
),

with_similar as (
    from other_classes
    union all
    select item, word, target_id, share / 2
    from other_classes
    join synsets on id = synset_id and pos = 's'
    join relations on source_id = synset_id and relation = 'similar'
),

derived as (
    select item, 'derived' as role, word, target_id as synset_id, max(share) as share
    from with_similar
    join derivations on source_id = synset_id
    join terms using (item)
    join synsets on synsets.id = target_id and synsets.pos = terms.pos
    group by all
)

select * exclude (has_same_pos) from named where has_same_pos
union all by name
from derived;

comment on macro table placement_word_matches is
    'Internal: the synsets that the words of each item in a table name';
