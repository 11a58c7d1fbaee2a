-- One row is a row of the table, which has columns id_a and id_b. An id that no synset has is an
-- error.
create or replace macro known_pairs(pair_table) as table
select given.* replace (known_id(given.id_a, a.id) as id_a, known_id(given.id_b, b.id) as id_b)
from (from query_table(pair_table)) as given
left join synsets as a on a.id = given.id_a
left join synsets as b on b.id = given.id_b;
