-- One row is a word of a synset that does not mean exactly what the synset does, or is hidden.
create or replace view synonym_scopes as
from (
    select id as synset_id, unnest(synonyms) as lemma, unnest(scopes) as scope
    from current_concepts
    where not is_obsolete and list_has_any(scopes, ['narrow', 'broad', 'related', 'hidden'])
)
where scope <> 'exact';

comment on view synonym_scopes is 'A synonym that is not simply exact';
comment on column synonym_scopes.synset_id is 'The concept';
comment on column synonym_scopes.lemma is 'The synonym';
comment on column synonym_scopes.scope is 'narrow, broad, related or hidden';
