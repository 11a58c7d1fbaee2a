-- Lin similarity, for two synset ids.
create or replace macro lin_similarity(first_id, second_id) as (
    with asked_pair as (select unnest({'id_a': first_id::text, 'id_b': second_id::text}))
    select lin from taxonomy_similarities('asked_pair')
);

comment on macro lin_similarity is 'Lin similarity, for two synset ids';
