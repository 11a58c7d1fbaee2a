-- The extended gloss overlap of Banerjee and Pedersen, for two ids in any spelling.
create or replace macro lesk_similarity(first_id, second_id) as (
    with asked_pair as (from resolved_pair(first_id, second_id))
    select lesk from extended_overlaps('asked_pair')
);

comment on macro lesk_similarity is 'Extended gloss overlap, for two ids in any spelling';
