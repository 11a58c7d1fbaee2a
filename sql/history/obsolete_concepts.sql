-- One row is an obsolete concept of a taxonomy. OBO puts the word "obsolete" before such a label.
create or replace view obsolete_concepts as
select
    id,
    nullif(regexp_replace(label, '^obsolete[ _:]+', '', 'i'), '') as label,
    nullif(definition, '') as definition,
    replaced_by
from current_concepts
where is_obsolete;

comment on view obsolete_concepts is 'A concept that is obsolete, or was merged into another';
comment on column obsolete_concepts.id is 'Its id, which no other concept ever gets';
comment on column obsolete_concepts.label is 'The label that it had';
comment on column obsolete_concepts.definition is 'The definition that it had';
comment on column obsolete_concepts.replaced_by is 'The ids of the concepts to use in its place';
