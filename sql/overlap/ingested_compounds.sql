-- One row is an ingested lemma of several words.
create or replace table ingested_compounds as
select string_split(form, ' ') as parts
from (select distinct form from senses where origin <> 'accepted' and contains(form, ' '));
