-- One row is a text of `texts` (text_id, pos, text). If the profile in `settings` expands
-- definitions, the text is followed by the gloss of each word that passes the profile's filters,
-- in that word's most often tagged sense.
create or replace macro expanded_definitions(texts, settings) as table
with own_words as materialized (
    select text_id, word, min(position) as position
    from (
        select text_id, unnest(tokens) as word, generate_subscripts(tokens, 1) as position
        from (
            select text_id, tokenize(text) as tokens
            from query_table(texts)
            where exists (from query_table(settings) where expand_definition)
        )
    )
    where word not in (select unnest(stoplist) from query_table(settings))
        and length(word) >= (select min_word_length from query_table(settings))
    group by all
),

distinct_words as materialized (select distinct word from own_words),

usual_senses as (
    select distinct on (word) word, synset_id
    from word_senses('distinct_words')
    order by word, tag_count desc, preference
),

glosses_to_append as (
    select text_id, string_agg(gloss, ' ' order by position) as glosses
    from own_words
    join usual_senses using (word)
    join synsets on id = synset_id
    group by text_id
)

select text_id, pos, concat_ws(' ', text, glosses) as text
from (select text_id, pos, text from query_table(texts))
left join glosses_to_append using (text_id);
