-- A word's vector in a space, or null if the space lacks the word or holds it as all zeros.
create or replace macro word_vector(typed, space_name) as (
    with _asked (word) as (select typed)
    select vector from word_vectors('_asked', space_name)
);

comment on macro word_vector is 'A word''s vector in a space, or null';
