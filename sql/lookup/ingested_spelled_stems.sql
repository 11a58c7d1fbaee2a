-- One row is a spelling and an ingested stem that it leads to. This is spelled_stems, computed at
-- ingest so that Python can load its lookup index quickly.
create or replace table ingested_spelled_stems (
    typed text using compression uncompressed, start integer, stop integer, is_inflected boolean
);

insert into ingested_spelled_stems
with ingested as (
    from sense_spellings anti join (from senses where origin = 'accepted') using (synset_id, position)
)
from spelled_stems('ingested');

comment on table ingested_spelled_stems is 'Internal: the spellings that Python loads for lookup';
