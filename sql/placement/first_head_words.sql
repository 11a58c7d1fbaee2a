-- One row is an item of `items` (item, pos, definition) and the first sense of its definition's
-- first head word: Task 14's baseline.
--
-- For a noun, the head is the last noun of the first stretch of content words that has one, as in
-- "a large *cat* of Africa". For other parts of speech it is the first word that can be one.
create or replace macro first_head_words(items) as table
with clauses as (
    select
        item,
        coalesce(pos, if(regexp_matches(definition, '(?i)^to\s'), 'v', 'n')) as wanted_pos,
        -- Brackets hold asides. Punctuation ends a stretch, as a function word does.
        tokenize(regexp_replace(regexp_replace(definition, '\([^)]*\)', ' ', 'g'), '[;:.]', ' of ', 'g')) as tokens
    from query_table(items)
),

stretches as materialized (
    select
        item, wanted_pos, word, position,
        count(word_class) over (partition by item order by position) as stretch
    from (select *, unnest(tokens) as word, generate_subscripts(tokens, 1) as position from clauses)
    left join stopwords using (word)
    qualify word_class is null or (wanted_pos = 'v' and word in ('be', 'do', 'have'))
),

distinct_words as materialized (select distinct word from stretches),

readings as materialized (from word_senses('distinct_words')),

-- "found" and "living" can be nouns, but after a noun they begin a clause.
mostly_verbs as (
    select word
    from readings
    group by word
    having sum(if(pos = 'n', -tag_count, tag_count)) > 0 and bool_or(pos = 'v' and match = 'inflected')
)

select distinct on (item) item, word, synset_id
from stretches
join readings using (word)
where pos = wanted_pos
order by
    item,
    wanted_pos = 'n' and word in (select word from mostly_verbs),
    stretch,
    if(wanted_pos = 'n', -position, position),
    match, sense_number, preference;
