-- One row is a word of the table named, which has a column `word`, and its vector in a space.
-- Words that the space lacks, or holds as all zeros, have no row. Python reads this, since it can
-- encode a word that the default space does not hold yet.
create or replace macro stored_vectors(words_table, space_name) as table
with asked as (
    select word as typed, vector_spellings(word) as spellings
    from (select distinct word from query_table(words_table))
),

spelled as (
    select typed, unnest(spellings) as spelling, generate_subscripts(spellings, 1) as preference
    from asked
),

-- Matching on the words alone first leaves the vectors of all other words unread.
best as materialized (
    select typed, min_by(stored.rowid, preference) as row_number
    from spelled
    join embeddings as stored on stored.word = spelling and stored.space = space_name
    group by typed
)

select typed as word, stored.vector
from embeddings as stored
join best on stored.rowid = best.row_number
where list_dot_product(stored.vector, stored.vector) > 0
union all
select null, null from check_space(space_name);
