-- One row is a key by which a row of the glossary can be found. Only rows that share a key are
-- compared, and `nth` lets a common key be cut short, so the work grows in step with the rows.
with shared_words as (
    select item, word, count(*) over (partition by word) as frequency
    from (select item, unnest(content) as word from glossary)
    qualify frequency > 1
),

spellings as (
    select item, 'term' as kind, term_words as words from glossary
    union all
    select item, 'alias', tokenize(unnest(aliases)) from glossary
    union all
    select item, 'initials', [word[1] for word in term_words] from glossary where len(term_words) > 1
    union all
    select item, 'synset', [synset_id] from glossary where operation = 'merge'
    union all
    select item, 'rare word', ['#', word] from shared_words
    qualify row_number() over (partition by item order by frequency, word) <= 2
),

keys as (
    select item, kind, array_to_string(words, '') as key from spellings
    union
    select item, kind, unnest([
        guess.stem for guess in suffix_guesses(array_to_string(words, '')) if guess.pos = 'n'
    ])
    from spellings
    where kind = 'term'
)

select
    *,
    row_number() over (partition by key, kind order by item) as nth,
    bool_or(kind = 'term') over (partition by key) as is_a_term
from keys
where key <> ''
