-- One row is an ingested sense that ingested_spelled_stems points to.
create or replace table ingested_stem_senses (sense text using compression uncompressed);

insert into ingested_stem_senses from stem_senses('ingested_spellings');

comment on table ingested_stem_senses is 'Internal: the senses that Python loads for lookup';
