-- The cosine of two synsets' vectors in the default space, or null if either has none yet.
create or replace macro synset_cosine(id_a, id_b) as (
    with _stored as not materialized (
        select synset_id as _id, vector as _vector from synset_vectors
    )

    select array_cosine_similarity(
        (select _vector from _stored where _id = id_a)::float[384],
        (select _vector from _stored where _id = id_b)::float[384]
    )
);

comment on macro synset_cosine is 'The cosine of two synsets'' vectors in the default space';
