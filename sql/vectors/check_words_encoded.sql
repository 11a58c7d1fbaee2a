-- Returns no rows, but raises an error for the default space if it lacks words of the wordnet.
create or replace macro check_words_encoded(space_name) as table
with needed as (
    -- Lemmas are encoded last, so the ingested definitions, which are slow to split, need no check.
    select form as word from senses
    union all
    select word
    from (select unnest(tokenize(definition)) as word from synsets where origin = 'accepted')
    anti join stopwords using (word)
),

counted as (
    select count(*) as missing
    from needed
    anti join (select word from embeddings where space = 'minilm') using (word)
)

select missing
from counted
where case
    when space_name is distinct from 'minilm' or missing = 0 then false
    else error('Some of the wordnet''s words are not in minilm yet. Run `lexstore encode --words`.')
end;
