-- Jiang-Conrath similarity, for two ids in any spelling.
create or replace macro jcn_similarity(first_id, second_id) as (
    with asked_pair as (from resolved_pair(first_id, second_id))
    select jcn from taxonomy_similarities('asked_pair')
);

comment on macro jcn_similarity is 'Jiang-Conrath similarity, for two ids in any spelling';
