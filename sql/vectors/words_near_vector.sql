-- One row is one of the k words of a space that lie nearest to a vector, nearest first.
create or replace macro words_near_vector(target, space_name, k) as table
with scored as (
    select
        stored.word,
        -- Another space's vectors may have another length, which must not reach the cosine.
        case
            when stored.space = space_name and list_dot_product(stored.vector, stored.vector) > 0
            then list_cosine_similarity(stored.vector, target::float[])
        end as cosine
    from embeddings as stored
    where stored.space = space_name
),

nearest as (from scored order by cosine desc nulls last, word limit k)

from nearest where cosine is not null order by cosine desc, word;

comment on macro table words_near_vector is 'The k words of a space that lie nearest to a vector';
