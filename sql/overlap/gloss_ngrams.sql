-- One row is n consecutive words of a gloss.
create or replace macro gloss_ngrams(n) as table
with listed as (
    select
        synset_id,
        list_transform(range(1, len(tokens) - n + 2), lambda start:
            list_reduce(tokens[start:start + n - 1], lambda so_far, word: so_far || ' ' || word)
        ) as ngrams
    from gloss_words
)

select synset_id, generate_subscripts(ngrams, 1) as position, unnest(ngrams) as ngram from listed;

comment on macro table gloss_ngrams is 'Every n consecutive words of every gloss';
