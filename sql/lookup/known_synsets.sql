-- One row is a distinct value of the table's synset_id column. An id that no synset has is an error.
create or replace macro known_synsets(synset_table) as table
select known_id(synset_id, id) as synset_id
from (select distinct synset_id from query_table(synset_table) where synset_id is not null)
left join synsets on id = synset_id;
