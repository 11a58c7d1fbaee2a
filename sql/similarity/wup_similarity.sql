-- Wu-Palmer similarity, for two ids in any spelling.
create or replace macro wup_similarity(first_id, second_id) as (
    with asked_pair as (from resolved_pair(first_id, second_id))
    select wup from taxonomy_similarities('asked_pair')
);

comment on macro wup_similarity is 'Wu-Palmer similarity, for two ids in any spelling';
