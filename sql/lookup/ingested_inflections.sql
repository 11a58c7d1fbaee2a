-- One row is a listed inflection and its base, spelled as lookup compares them.
create or replace table ingested_inflections as
select distinct pos, plain_spelling(form) as inflected, plain_spelling(base) as base
from inflections;

comment on table ingested_inflections is 'Internal: the listed inflections, in plain spelling';
