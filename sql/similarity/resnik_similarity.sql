-- Resnik similarity, for two synset ids.
create or replace macro resnik_similarity(first_id, second_id) as (
    with asked_pair as (select unnest({'id_a': first_id::text, 'id_b': second_id::text}))
    select resnik from taxonomy_similarities('asked_pair')
);

comment on macro resnik_similarity is 'Resnik similarity, for two synset ids';
