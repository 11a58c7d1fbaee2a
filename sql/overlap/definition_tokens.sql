-- One row is an outside text of `texts` (text_id, pos, text) as the profile in `settings` sees it.
create or replace macro definition_tokens(texts, settings) as table
with own as materialized (select text_id, pos, tokenize(text) as tokens from query_table(texts))

select text_id, pos, as_units(filtered.tokens, unit, null) as tokens
from filtered_words('own', settings, 'outside') as filtered
join own using (text_id)
cross join (select unit from query_table(settings));
