-- Leacock-Chodorow similarity, for two ids in any spelling.
create or replace macro lch_similarity(first_id, second_id) as (
    with asked_pair as (from resolved_pair(first_id, second_id))
    select lch from taxonomy_similarities('asked_pair')
);

comment on macro lch_similarity is 'Leacock-Chodorow similarity, for two ids in any spelling';
