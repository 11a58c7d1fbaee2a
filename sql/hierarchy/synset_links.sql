-- One row is a link between two synsets, or between a word of each.
create or replace view synset_links as
select source_id, relation, target_id, position from relations
union all
select source_id, relation, target_id, position from sense_relations;

comment on view synset_links is 'A link between synsets or between their words, as a link between the synsets';
comment on column synset_links.source_id is 'The synset that the link leaves';
comment on column synset_links.relation is 'What the target is to the source, by its WN-LMF name';
comment on column synset_links.target_id is 'The synset that the link reaches';
comment on column synset_links.position is 'Order among the source''s links';
