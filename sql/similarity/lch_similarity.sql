-- Leacock-Chodorow similarity, for two synset ids.
create or replace macro lch_similarity(first_id, second_id) as (
    with asked_pair as (select unnest({'id_a': first_id::text, 'id_b': second_id::text}))
    select lch from taxonomy_similarities('asked_pair')
);

comment on macro lch_similarity is 'Leacock-Chodorow similarity, for two synset ids';
