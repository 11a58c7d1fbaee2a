-- One row is the record of a concept as it is now. In a wordnet, only changed synsets have one.
create or replace view current_concepts as
from changed_concepts
union all by name
from release_concepts anti join changed_concepts using (id);

comment on view current_concepts is 'Internal: each concept''s record, after the log of changes';
