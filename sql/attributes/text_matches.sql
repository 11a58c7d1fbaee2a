-- One row is a concept and an attribute of the first table, with the nearest of the concept's texts
-- that holds the attribute's words in a row. The second table holds rows of concept_texts.
create or replace macro text_matches(pair_table, text_table) as table
with attributes as (
    select attribute, tokenize(attribute) as tokens
    from (select distinct attribute from query_table(pair_table))
),

phrases as (
    select attribute, ' ' || array_to_string(tokens, ' ') || ' ' as phrase
    from attributes
    where not list_has_all((select list(word) from stopwords), tokens)
),

spaced as materialized (
    select concept, nearness, ' ' || array_to_string(tokens, ' ') || ' ' as words
    from query_table(text_table)
),

found as (
    select concept, attribute, min(nearness) as nearness
    from query_table(pair_table)
    join phrases using (attribute)
    join spaced using (concept)
    where contains(words, phrase)
    group by all
)

select concept, attribute, synset_id, name, distance, source, text
from found
join query_table(text_table) using (concept, nearness);

comment on macro table text_matches is 'The nearest text of a concept that holds an attribute';
