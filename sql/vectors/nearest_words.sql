-- One row is one of the k other words of a space that lie nearest to a word, nearest first.
create or replace macro nearest_words(typed, space_name, k) as table
from words_near_vector(word_vector(typed, space_name), space_name, k, other_than := typed)
union all
select null, null from check_space(space_name)
order by cosine desc, word;

comment on macro table nearest_words is 'The k other words of a space that lie nearest to a word';
