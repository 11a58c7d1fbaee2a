-- The cosine of two words' vectors in a space, or null if it lacks either.
create or replace macro cosine_similarity(typed_a, typed_b, space_name) as
    list_cosine_similarity(word_vector(typed_a, space_name), word_vector(typed_b, space_name));

comment on macro cosine_similarity is 'The cosine of two words'' vectors in a space, or null';
