-- The extended gloss overlap of Banerjee and Pedersen, for two ids in any spelling.
create or replace macro lesk_similarity(first_id, second_id) as (
    with asked_pair (id_a, id_b) as (select first_id::text, second_id::text),
    resolved_pair as (from resolved_pairs('asked_pair'))
    select lesk from extended_overlaps('resolved_pair')
);

comment on macro lesk_similarity is 'Extended gloss overlap, for two ids in any spelling';
