-- One row is a change to one concept, in the order in which they were made.
create or replace view changes as
select
    change_id, acceptance_id, kind, synset_id,
    coalesce(
        (select name from synsets where id = synset_id),
        (select label from obsolete_concepts where id = synset_id),
        max(new_value) filter (kind = 'add') over (partition by synset_id)
    ) as synset,
    old_value, new_value, qualifier, old_parents, new_parents, definition, definition_source,
    status, reason, ifnull(source, 'SQL') as source, creator, changed_at
from change_log
left join acceptances using (acceptance_id)
order by change_id;

comment on view changes is 'A change to one concept: the log that lies on top of the release';
comment on column changes.change_id is 'Counts up from 1';
comment on column changes.acceptance_id is 'The acceptance that made it; NULL for an edit made in SQL';
comment on column changes.kind is
    'add, withdraw, relabel, redefine, move, merge, make obsolete, translate, annotate, or add or remove a synonym or an example';
comment on column changes.synset_id is 'The concept';
comment on column changes.synset is 'Its name';
comment on column changes.old_value is 'The label, definition, synonym or other text that goes';
comment on column changes.new_value is 'The text that comes, or the id of the concept that replaces this one';
comment on column changes.qualifier is
    'The relation to new parents, a synonym''s scope, an annotation''s name, or what a translation is, as in label@de';
comment on column changes.old_parents is 'The parents that a moved concept leaves';
comment on column changes.new_parents is 'The parents that a new or moved concept joins';
comment on column changes.definition is 'The definition of a new concept';
comment on column changes.definition_source is 'Where the definition comes from';
comment on column changes.status is 'applied, published in the release, waiting, or superseded while it waited';
comment on column changes.reason is 'Why it waits';
comment on column changes.source is 'The file, run or command that it came from';
comment on column changes.creator is 'Who made it, if the input said';
comment on column changes.changed_at is 'When, in UTC';
