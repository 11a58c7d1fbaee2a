-- Resnik similarity, for two synsets, by id or name.
create or replace macro resnik_similarity(first_id, second_id) as (
    with asked_pair (id_a, id_b) as (from synset_named(first_id) as a, synset_named(second_id) as b)
    select resnik from taxonomy_similarities('asked_pair')
);

comment on macro resnik_similarity is 'Resnik similarity, for two synsets, by id or name';
