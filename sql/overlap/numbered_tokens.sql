-- One row is a token of a text of `texts` (text_id, pos, tokens), with the token after it.
--
-- `occurrence` counts the token within its text. Two texts then share as many (token, occurrence)
-- pairs as the smaller of their counts of that token, so a plain join counts shared tokens.
create or replace macro numbered_tokens(texts) as table
with listed as (
    select
        text_id, pos,
        generate_subscripts(tokens, 1)::int as position,
        unnest(tokens) as token,
        unnest(tokens[2:]) as next_token
    from query_table(texts)
)

select *, (row_number() over (partition by token, text_id order by position))::int as occurrence
from listed;
