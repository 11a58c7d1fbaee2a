-- One row is n consecutive words of a definition or of one example. Positions count on from the
-- definition through the examples.
create or replace macro gloss_ngrams(n) as table
with texts as (
    select id as synset_id, 0 as text_number, tokenize(definition) as tokens from synsets
    union all
    select synset_id, position, tokenize(example) from examples
),

listed as (
    select
        synset_id,
        sum(len(tokens)) over (partition by synset_id order by text_number) - len(tokens)
            as words_before,
        list_transform(range(1, len(tokens) - n + 2), lambda start:
            list_reduce(tokens[start:start + n - 1], lambda so_far, word: so_far || ' ' || word)
        ) as ngrams
    from texts
)

select
    synset_id,
    words_before::bigint + generate_subscripts(ngrams, 1) as position,
    unnest(ngrams) as ngram
from listed;

comment on macro table gloss_ngrams is 'Every n consecutive words of each definition and each example';
