-- One row is a synset that an item's own words point to, and the way they do so.
-- `item_table` has the columns item, term and pos; `word_table` is their definition_words.
-- `share` is how often the word has this meaning, from the corpus counts and the sense order.
create or replace macro placement_clues(item_table, word_table) as table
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

runs as (
    select
        *,
        [lag(word, 2) over sentence, lag(word) over sentence, word] as behind,
        [word, lead(word) over sentence, lead(word, 2) over sentence] as ahead
    from query_table(word_table)
    window sentence as (partition by item order by position)
),

phrases as materialized (
    select item, 'known' as clue, term as word, 0 as position, len(tokens) as size, 0 as heads
    from terms
    union all
    select item, 'term head', array_to_string(tokens[-size:], ' '), 0, size, 0
    from term_heads, range(1, 4) as sizes (size)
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
    select item, 'stem', regexp_replace(name, suffix || '$', ending), 0, 1, 0
    from terms
    join (
        values ('ness', ''), ('iness', 'y'), ('ity', ''), ('ity', 'e'), ('bility', 'ble'),
        ('ism', ''), ('ism', 'ist'), ('cy', 't'), ('ce', 't'), ('ation', 'e'), ('ion', 'e'),
        ('ion', ''), ('ment', ''), ('ing', ''), ('ing', 'e'), ('er', ''), ('er', 'e')
    ) as suffixes (suffix, ending) on ends_with(name, suffix)
    union all
    select
        item,
        role,
        array_to_string(if(pos = 'v', ahead[:size], behind[-size:]), ' '),
        position,
        size,
        heads
    from runs
    join terms using (item), range(1, 4) as sizes (size)
    where if(pos = 'v', ahead[size], behind[-size]) is not null
        and (role <> 'other' or kind in ('content', 'adjective', 'participle'))
    union all
    select item, role, array_to_string(ahead, ' '), position, 3, heads
    from runs
    where role <> 'other' and ahead[2] = 'of'
),

spellings as (
    select distinct word from phrases
),

meanings as materialized (
    select
        word, pos, synset_id, sense_number,
        (tag_count + 1 / sense_number)
            / sum(tag_count + 1 / sense_number) over (partition by word, pos) as share,
        count(*) over (partition by word, pos) as polysemy
    from word_senses('spellings')
),

named as materialized (
    select phrases.*, meanings.* exclude (word, pos), meanings.pos = terms.pos as fits
    from phrases
    join meanings using (word)
    join terms using (item)
),

derivations as (
    select source_id, target_id from sense_relations where relation = 'derivation'
    union all
    select source_id, target_id from relations where relation = 'attribute'
),

-- "The quality of being stocky" points to the nouns of stocky, and of the adjectives like it.
other_classes as (
    select item, clue, word, synset_id, share
    from named
    where not fits and (clue = 'stem' or position between 1 and 10)
),

likenesses as (
    from other_classes
    union all
    select item, clue, word, target_id, share / 2
    from other_classes
    join synsets on id = synset_id and pos = 's'
    join relations on source_id = synset_id and relation = 'similar'
),

derived as (
    select
        item,
        if(clue = 'stem', 'derived from term', 'derived from definition') as clue,
        word,
        target_id as synset_id,
        max(share) as share
    from likenesses
    join derivations on source_id = synset_id
    join terms using (item)
    join synsets on synsets.id = target_id and synsets.pos = terms.pos
    group by all
),

-- "A collar for a dog's neck" spells out dog collar, though not in one piece.
scattered as (
    select distinct heads.item, 'compound' as clue, form as word, synset_id, 1 as share
    from (
        select form, synset_id, split_part(form, ' ', 1) as first, split_part(form, ' ', -1) as last
        from senses
        where pos = 'n' and contains(form, ' ')
    )
    join phrases as heads on heads.word = if(contains(form, ' of '), first, last)
    join phrases as others
        on others.item = heads.item
        and left(others.word, 5) = left(if(contains(form, ' of '), last, first), 5)
    join terms on terms.item = heads.item and terms.pos = 'n'
    where heads.clue in ('genus', 'second genus', 'empty head', 'term head') and others.size = 1
)

select * exclude (fits) from named where fits
union all by name
from derived
union all by name
from scattered;

comment on macro table placement_clues is
    'Internal: the synsets that the words of each item in a table point to';
