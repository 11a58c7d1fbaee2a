-- One row is a concept and an attribute of the first table, with the word of the concept's texts
-- whose vector is closest to the attribute's. The second table holds rows of concept_texts, and
-- the third has the columns `word` and `vector`. Stop words are left out.
create or replace macro closest_words(pair_table, text_table, vector_table) as table
with concept_words as (
    select concept, word, min(nearness) as nearness
    from (
        select concept, nearness, unnest(tokens) as word
        from query_table(text_table)
        where concept in (select concept from query_table(pair_table))
    )
    anti join stopwords using (word)
    group by all
),

-- Left joins fix the join order. Otherwise DuckDB may build its hash table on the pairs, with a
-- copy of a vector in each.
cosines as (
    select
        concept, pairs.attribute, concept_words.word, nearness,
        list_cosine_similarity(asked.vector, other.vector) as cosine
    from concept_words
    left join (from query_table(pair_table)) as pairs using (concept)
    left join (from query_table(vector_table)) as asked on asked.word = pairs.attribute
    left join (from query_table(vector_table)) as other on other.word = concept_words.word
),

closest as (
    select concept, attribute, unnest(min_by(
        {'word': word, 'cosine': cosine, 'nearness': nearness}, (-cosine, nearness, word)
    ))
    from cosines
    group by concept, attribute
)

select concept, attribute, word, cosine, synset_id, name, distance, source
from closest
join query_table(text_table) using (concept, nearness)
where cosine is not null;

comment on macro table closest_words is 'The word of a concept''s texts closest to an attribute';
