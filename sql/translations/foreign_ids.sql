-- One row is an id of another wordnet that was ingested as translations, as foreign_id spells it.
-- An id with one of this wordnet's own prefixes keeps its own meaning.
create or replace view foreign_ids as
select form, prefix, ili
from (
    select form, regexp_replace(form, '-\d+-\w$', '') as prefix, ili
    from translation_items where kind = 'id'
)
anti join id_prefixes using (prefix);
