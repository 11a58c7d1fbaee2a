-- One row is a synset below the given one, instances included.
create or replace macro descendants(top_id) as table
select synset_id, name, distance
from (select top_id::text as asked_top_id)
join hypernym_closure on ancestor_id = asked_top_id
join synsets on id = synset_id
order by distance, name;

comment on macro table descendants is 'The synsets below one: synset_id, name, distance';
