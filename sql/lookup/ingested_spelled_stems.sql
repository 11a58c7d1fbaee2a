-- One row is a spelling and an ingested stem that it leads to. A loop need not wait for the list.
create or replace table ingested_spelled_stems (
    typed text using compression uncompressed, start integer, stop integer, is_inflected boolean
);

insert into ingested_spelled_stems from spelled_stems('ingested_spellings');

comment on table ingested_spelled_stems is 'Internal: the spellings that Python loads for lookup';
