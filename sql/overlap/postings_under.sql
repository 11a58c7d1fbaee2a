-- One row is where a token occurs for the nth time in the glosses of one part of speech, under the
-- profile in `settings`: parallel lists of the gloss, the position, and the next token's number.
-- The query is kept as text so that DuckDB 1.1 respects `materialized`.
create or replace macro postings_under(settings) as table
from query(replace($$
with extended as (
    select gloss_id as text_id, pos, tokens from extended_glosses_under('{settings}')
),

placed as materialized (from numbered_tokens('extended')),

vocabulary as materialized (
    select token, (row_number() over ())::int as token_id from (select distinct token from placed)
)

select
    placed.token, vocabulary.token_id, pos, occurrence,
    list(text_id) as gloss_ids,
    list(position) as positions,
    list(coalesce(following.token_id, 0)) as next_ids
from placed
join vocabulary using (token)
left join vocabulary as following on following.token = next_token
group by all
$$, '{settings}', settings));
