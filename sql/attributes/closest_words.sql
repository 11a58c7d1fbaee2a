-- One row is a concept and an attribute of the first table, with the word of the concept's texts
-- whose vector is closest to the attribute's. The second table holds rows of concept_texts, and
-- the third has the columns `word` and `vector`. Stop words are left out.
create or replace macro closest_words(pair_table, text_table, vector_table) as table
with concept_words as (
    select concept, word, min(nearness) as nearness
    from (select concept, nearness, unnest(tokens) as word from query_table(text_table))
    anti join stopwords using (word)
    group by all
),

candidates as materialized (
    select concept, attribute, word, nearness
    from query_table(pair_table)
    join concept_words using (concept)
),

-- Concepts share their upper definitions, so most pairs of words come up many times.
-- Outer joins keep the planner from building a hash table of pairs, each with a copy of a vector.
cosines as (
    select pairs.attribute, pairs.word, list_cosine_similarity(one.vector, other.vector) as cosine
    from (select distinct attribute, word from candidates) as pairs
    left join query_table(vector_table) as one on one.word = pairs.attribute
    left join query_table(vector_table) as other on other.word = pairs.word
),

closest as (
    select concept, attribute, unnest(min_by(
        {'word': word, 'cosine': cosine, 'nearness': nearness}, (-cosine, nearness, word)
    ))
    from candidates
    join cosines using (attribute, word)
    where cosine is not null
    group by concept, attribute
)

select concept, attribute, word, cosine, synset_id, name, distance, source
from closest
join query_table(text_table) using (concept, nearness);

comment on macro table closest_words is 'The word of a concept''s texts closest to an attribute';
