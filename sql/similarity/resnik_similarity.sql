-- Resnik similarity, for two ids in any spelling.
create or replace macro resnik_similarity(first_id, second_id) as (
    with asked_pair (id_a, id_b) as (select first_id::text, second_id::text),
    resolved_pair as (from resolved_pairs('asked_pair'))
    select resnik from taxonomy_similarities('resolved_pair')
);

comment on macro resnik_similarity is 'Resnik similarity, for two ids in any spelling';
