-- One row is a synset above the given one, through hypernym and instance links.
create or replace macro synsets_above(bottom_id) as table
select ancestor_id as synset_id, name, distance
from synset_named(bottom_id)
join hypernym_closure on synset_id = named_synset_id
join synsets on id = ancestor_id
order by distance, name;

comment on macro table synsets_above is 'The synsets above one: synset_id, name, distance';
