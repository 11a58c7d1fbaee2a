-- Lin similarity, for two ids in any spelling.
create or replace macro lin_similarity(first_id, second_id) as (
    with asked_pair as (from resolved_pair(first_id, second_id))
    select lin from taxonomy_similarities('asked_pair')
);

comment on macro lin_similarity is 'Lin similarity, for two ids in any spelling';
