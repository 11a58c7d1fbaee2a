-- One row is a synset's name. Sorted by name, the table answers for one name without a scan.
create or replace table synset_names (
    name text using compression uncompressed, synset_id text using compression uncompressed
);

insert into synset_names
select name, id from synsets semi join stale_synsets on synset_id = id order by name;

comment on table synset_names is 'Internal: synsets in the order of their names';
