-- One row is a word of the table named, which has a column `word`, and its vector in a space.
-- A word that the space lacks has no row. It is an error if `encode --words` may yet add the word.
create or replace macro word_vectors(words_table, space_name) as table
with found as materialized (from stored_vectors(words_table, space_name)),

lacking as materialized (
    select lower(replace(trim(word), '_', ' ')) as form
    from (
        select word from query_table(words_table) where space_name = 'minilm'
        except
        select word from found
    )
),

encodable as (
    select form from senses
    union all
    select form
    from (select unnest(tokenize(definition)) as form from synsets where origin = 'accepted')
    where form not in (select word from stopwords)
),

not_encoded as (
    select form from lacking join encodable using (form)
    union all
    -- The words of ingested definitions are slow to list. They are encoded before any lemma, so
    -- they are all there if the last lemma is.
    select form
    from lacking
    where not exists (
        from embeddings where space = 'minilm' and word = (select max(form) from senses)
    )
)

select word, vector from found
union all
select null, null
from (select min(form) as example from not_encoded)
where case
    when example is null then false
    else error(format('''{}'' is not in minilm yet. Run `lexstore encode --words`.', example))
end;

comment on macro table word_vectors is 'The vectors that a space holds for the words of a table';
