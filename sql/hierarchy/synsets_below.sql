-- One row is a synset below the given one, instances included.
create or replace macro synsets_below(top_id) as table
select synset_id, name, distance
from synset_named(top_id)
join hypernym_closure on ancestor_id = named_synset_id
join synsets on id = synset_id
order by distance, name;

comment on macro table synsets_below is 'The synsets below one: synset_id, name, distance';
