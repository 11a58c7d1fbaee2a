-- Wu-Palmer similarity, for two synset ids.
create or replace macro wup_similarity(first_id, second_id) as (
    with asked_pair as (select unnest({'id_a': first_id::text, 'id_b': second_id::text}))
    select wup from taxonomy_similarities('asked_pair')
);

comment on macro wup_similarity is 'Wu-Palmer similarity, for two synset ids';
