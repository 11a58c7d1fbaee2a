-- The one row holds the id of the synset with this name, or any other text as it is. This is no
-- scalar subquery, since DuckDB 1.1 cannot nest one in another.
create or replace macro synset_named(id_or_name) as table
select coalesce(id, asked_name) as named_synset_id
from (select id_or_name::text as asked_name)
left join synsets on name = case when contains(asked_name, '.') then asked_name end;
