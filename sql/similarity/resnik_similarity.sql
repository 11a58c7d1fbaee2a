-- Resnik similarity, for two ids in any spelling.
create or replace macro resnik_similarity(first_id, second_id) as (
    with asked_pair as (from resolved_pair(first_id, second_id))
    select resnik from taxonomy_similarities('asked_pair')
);

comment on macro resnik_similarity is 'Resnik similarity, for two ids in any spelling';
