-- The score of the best pair of senses of two words, or ids in any spelling.
create or replace macro word_similarity(first_word, second_word, measure) as (
    with asked_words (word1, word2) as (select first_word::text, second_word::text)
    select score from word_similarities('asked_words', measure)
);

comment on macro word_similarity is 'The score, by a measure, of the best pair of senses of two words';
