-- The likeliest lemma of a word; null if the wordnet lacks the word.
create or replace macro best_lemma(inflected_word) as (
    with asked_word (word) as (select inflected_word::text)
    select min(lemma) from best_lemmas('asked_word')
);

comment on macro best_lemma is 'The likeliest lemma of a word, or null';
