-- One row is a word of an entry in the named table: its term, and then its synonyms.
create or replace macro entry_words(entry_table) as table
select
    *, generate_subscripts([term] || synonyms, 1) as place, unnest([term] || synonyms) as lemma,
    replace(lower(unnest([term] || synonyms)), '_', ' ') as form
from query_table(entry_table);

comment on macro table entry_words is 'Internal: the words of accepted entries';
