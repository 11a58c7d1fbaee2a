-- The extended gloss overlap of Banerjee and Pedersen, for two synsets, by id or name.
create or replace macro lesk_similarity(first_id, second_id) as (
    with asked_pair (id_a, id_b) as (from synset_named(first_id) as a, synset_named(second_id) as b)
    select lesk from extended_overlaps('asked_pair')
);

comment on macro lesk_similarity is 'Extended gloss overlap, for two synsets, by id or name';
