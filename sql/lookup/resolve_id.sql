-- The id of the synset that a text names, in any spelling of an id; null if it names none.
create or replace macro resolve_id(id_spelling) as (
    with asked_id (word) as (select id_spelling::text)
    select min(synset_id) from resolve_ids('asked_id')
);

comment on macro resolve_id is 'The id of the synset that an id in any spelling names, or null';
