-- The cosine of two synsets' vectors in the default space, or null if either has none yet.
create or replace macro synset_cosine(first_id, second_id) as (
    select array_cosine_similarity(a.vector::float[384], b.vector::float[384])
    from resolved_pair(first_id, second_id)
    join synset_vectors as a on a.synset_id = id_a
    join synset_vectors as b on b.synset_id = id_b
);

comment on macro synset_cosine is 'The cosine of two synsets'' vectors in the default space';
