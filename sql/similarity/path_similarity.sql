-- Path similarity, for two synset ids.
create or replace macro path_similarity(first_id, second_id) as (
    with asked_pair as (select unnest({'id_a': first_id::text, 'id_b': second_id::text}))
    select path from taxonomy_similarities('asked_pair')
);

comment on macro path_similarity is 'Path similarity, for two synset ids';
