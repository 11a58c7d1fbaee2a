-- Wu-Palmer similarity, for two synsets, by id or name.
create or replace macro wup_similarity(first_id, second_id) as (
    with asked_pair (id_a, id_b) as (from synset_named(first_id) as a, synset_named(second_id) as b)
    select wup from taxonomy_similarities('asked_pair')
);

comment on macro wup_similarity is 'Wu-Palmer similarity, for two synsets, by id or name';
