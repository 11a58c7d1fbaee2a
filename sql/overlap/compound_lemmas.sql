-- One row is a lemma of several words, such as light year.
create or replace table compound_lemmas as
select string_split(form, ' ') as parts
from (select distinct form from senses where contains(form, ' '));
