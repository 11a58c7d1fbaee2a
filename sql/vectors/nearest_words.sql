-- One row is one of the k other words of a space that lie nearest to a word, nearest first.
create or replace macro nearest_words(typed, space_name, k) as table
from words_near_vector(
    -- Not word_vector, as words_near_vector checks all the words anyway.
    (with _asked (word) as (select typed) select vector from stored_vectors('_asked', space_name)),
    space_name,
    k,
    other_than := typed
)
order by cosine desc, word;

comment on macro table nearest_words is 'The k other words of a space that lie nearest to a word';
