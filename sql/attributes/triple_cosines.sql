-- One row is a triple of the first table, with the cosine of its attribute with each concept and
-- with the first concept's vector minus the second's. The second table has the columns `word` and
-- `vector`. A cosine is null if a word that it needs has no vector.
create or replace macro triple_cosines(triple_table, vector_table) as table
with products as (
    select
        triples.*,
        list_cosine_similarity(one.vector, asked.vector) as cosine1,
        list_cosine_similarity(other.vector, asked.vector) as cosine2,
        list_dot_product(one.vector, asked.vector)
        - list_dot_product(other.vector, asked.vector) as difference_product,
        list_distance(one.vector, other.vector)
        * sqrt(list_dot_product(asked.vector, asked.vector)) as lengths
    from (from query_table(triple_table)) as triples
    left join (from query_table(vector_table)) as one on one.word = triples.concept1
    left join (from query_table(vector_table)) as other on other.word = triples.concept2
    left join (from query_table(vector_table)) as asked on asked.word = triples.attribute
)

select
    * exclude (difference_product, lengths),
    difference_product / nullif(lengths, 0) as difference_cosine
from products;

comment on macro table triple_cosines is 'The cosines of a triple''s attribute with its concepts';
