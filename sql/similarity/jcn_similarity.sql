-- Jiang-Conrath similarity, for two synset ids.
create or replace macro jcn_similarity(first_id, second_id) as (
    with asked_pair as (select unnest({'id_a': first_id::text, 'id_b': second_id::text}))
    select jcn from taxonomy_similarities('asked_pair')
);

comment on macro jcn_similarity is 'Jiang-Conrath similarity, for two synset ids';
