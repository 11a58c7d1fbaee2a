-- One row is a key by which a row of the glossary can be found. Only rows that share a key are
-- compared, and `nth` lets pairs.sql cap the rows for a common key, so the work grows linearly.
with shared_words as (
    select item, word, count(*) over (partition by word) as frequency
    from (select item, unnest(content) as word from glossary)
    qualify frequency > 1
),

keys as (
    select item, 'term' as kind, name as key from glossary
    union
    select item, 'term', unnest([guess.stem for guess in suffix_guesses(name) if guess.pos = 'n'])
    from glossary
    union
    select item, 'alias', array_to_string(tokenize(unnest(aliases)), '') from glossary
    union
    select item, 'initials', array_to_string([word[1] for word in term_words], '') from glossary
    where len(term_words) > 1
    union
    select item, 'synset', synset_id from glossary where operation = 'merge'
    union
    select item, 'rare word', '#' || word from shared_words
    qualify row_number() over (partition by item order by frequency, word) <= 2
)

select
    *,
    row_number() over (partition by key, kind order by item) as nth,
    bool_or(kind = 'term') over (partition by key) as is_a_term
from keys
where key <> ''
