-- One row is a sense that is accepted now, and its place.
create or replace view accepted_senses as
select
    acceptance_id, source_run, sense_id, term, pos, definition, operation, target_id, synset_id,
    own_id, relation, other_parents, synonyms, examples, domain, domain_id
from current_entries('acceptance_entries')
order by acceptance_id, position;

comment on view accepted_senses is 'A sense that is accepted now, and its place';
comment on column accepted_senses.acceptance_id is 'The acceptance that gave it this place';
comment on column accepted_senses.source_run is 'The run that placed it, if any';
comment on column accepted_senses.sense_id is 'The input''s id for the sense';
comment on column accepted_senses.term is 'The headword';
comment on column accepted_senses.pos is 'n, v, a or r';
comment on column accepted_senses.definition is 'The definition, if there is one';
comment on column accepted_senses.operation is 'merge or attach';
comment on column accepted_senses.target_id is 'The synset it is merged into or attached under';
comment on column accepted_senses.synset_id is 'The synset it is in: a new one if it is attached';
comment on column accepted_senses.own_id is 'The input''s id, unless that only counts rows';
comment on column accepted_senses.relation is 'hypernym or instance_hypernym, if it is attached';
comment on column accepted_senses.other_parents is 'The synsets it is under beside the target';
comment on column accepted_senses.synonyms is 'Its other words';
comment on column accepted_senses.examples is 'Its examples';
comment on column accepted_senses.domain is 'Its subject field, as it was written';
comment on column accepted_senses.domain_id is 'The synset of that field, if it is linked to one';
