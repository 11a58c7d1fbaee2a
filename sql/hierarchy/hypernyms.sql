-- One row is a synset and one of its parents.
create or replace view hypernyms as
select
    source_id as synset_id, target_id as parent_id,
    relation = 'instance_hypernym' as is_instance, position
from relations
where relation in ('hypernym', 'instance_hypernym');

comment on view hypernyms is 'A synset and one of its parents';
comment on column hypernyms.synset_id is 'The lower synset';
comment on column hypernyms.parent_id is 'The synset directly above it';
comment on column hypernyms.is_instance is 'Whether it is an instance of the parent, not a kind of it';
comment on column hypernyms.position is 'Order among the synset''s links';
