-- The one row holds the id of the synset that an id in any spelling names. If it names none, that
-- is an error. It is a table macro because DuckDB 1.1 cannot nest scalar subqueries.
create or replace macro synset_named(any_id) as table
with asked_name (word) as (select any_id::text)
select known_id(word, id) as named_synset_id
from asked_name
left join resolve_ids('asked_name') using (word)
left join synsets on id = coalesce(synset_id, word);
