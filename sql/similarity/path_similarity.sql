-- Path similarity, for two ids in any spelling.
create or replace macro path_similarity(first_id, second_id) as (
    with asked_pair as (from resolved_pair(first_id, second_id))
    select path from taxonomy_similarities('asked_pair')
);

comment on macro path_similarity is 'Path similarity, for two ids in any spelling';
