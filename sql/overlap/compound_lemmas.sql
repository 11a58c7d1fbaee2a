-- One row is a lemma of several words, such as light year. An accepted one may repeat another.
create or replace view compound_lemmas as
from ingested_compounds
union all
select string_split(form, ' ') from senses where origin = 'accepted' and contains(form, ' ');
