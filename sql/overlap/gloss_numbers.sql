-- One row is a synset and its number in id order. Postings hold the number, which joins faster.
create or replace table gloss_numbers as
select (row_number() over (order by id))::int as gloss_id, id as synset_id, replace(pos, 's', 'a') as pos
from synsets
order by id;
