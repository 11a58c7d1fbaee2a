-- The cosine of two synsets' vectors in the default space. One that has none yet is an error.
create or replace macro synset_cosine(first_id, second_id) as (
    with asked_pair as (from resolved_pair(first_id, second_id))
    select case
        when a.synset_id is null or b.synset_id is null then error(format(
            'The synset {} has no vector yet. Run `lexstore encode`.',
            if(a.synset_id is null, id_a, id_b)
        ))
        else array_cosine_similarity(a.vector::float[384], b.vector::float[384])
    end
    from known_pairs('asked_pair')
    left join synset_vectors as a on a.synset_id = id_a
    left join synset_vectors as b on b.synset_id = id_b
    -- Reading the ids checks them, even in a store that has no vectors.
    where id_a || id_b is not null
);

comment on macro synset_cosine is 'The cosine of two synsets'' vectors in the default space';
