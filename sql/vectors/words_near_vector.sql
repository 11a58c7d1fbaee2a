-- One row is one of the k words of a space that lie nearest to a vector, nearest first.
-- The word `other_than` is left out, in the spelling that word_vector would take.
create or replace macro words_near_vector(target, space_name, k, other_than := '') as table
with scored as (
    select
        stored.word,
        -- Check the space here too: DuckDB may compute this before the filter, and the cosine fails
        -- on a vector of another length.
        case
            when stored.space = space_name and list_dot_product(stored.vector, stored.vector) > 0
            then list_cosine_similarity(stored.vector, target::float[])
        end as cosine
    from embeddings as stored
    where stored.space = space_name
),

nearest as (
    select *, nullif(list_position(vector_spellings(other_than), word), 0) as preference
    from (from scored order by cosine desc nulls last, word limit k + 1)
    where cosine is not null
)

select word, cosine
from nearest
qualify preference is null or preference > min(preference) over ()
-- The checks come last, as DuckDB would drop them before the filter in a store with no vectors.
union all
select null, null from check_space(space_name)
union all
select null, null from check_words_encoded(space_name)
order by cosine desc, word
limit k;

comment on macro table words_near_vector is 'The k words of a space that lie nearest to a vector';
