-- One row is a path from a root down to the synset, as lists of ids and of names.
create or replace macro hypernym_paths(start_id) as table
with asked_start (synset_id) as (from synset_named(start_id))

select ids, names from paths_above('asked_start') order by len(ids), ids;

comment on macro table hypernym_paths is 'Each path from a root down to the synset: ids, names';
