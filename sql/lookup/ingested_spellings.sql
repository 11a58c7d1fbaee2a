-- One row is a row of sense_spellings whose sense was ingested, not accepted.
create or replace view ingested_spellings as
from sense_spellings
anti join (from senses where origin = 'accepted') using (synset_id, position);

comment on view ingested_spellings is 'Internal: the spellings of the ingested senses';
