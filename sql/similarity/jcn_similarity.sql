-- Jiang-Conrath similarity, for two ids in any spelling.
create or replace macro jcn_similarity(first_id, second_id) as (
    with asked_pair (id_a, id_b) as (select first_id::text, second_id::text),
    resolved_pair as (from resolved_pairs('asked_pair'))
    select jcn from taxonomy_similarities('resolved_pair')
);

comment on macro jcn_similarity is 'Jiang-Conrath similarity, for two ids in any spelling';
