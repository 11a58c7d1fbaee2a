-- One row is a synset and an attribute, from the first table's columns `synset_id` and `attribute`,
-- and one of the synset's attribute_sources that mentions the attribute and does not deny it.
-- The second table holds the attributes' word_mentions rows.
create or replace macro attribute_evidence(question_table, mention_table) as table
with questions as materialized (
    select distinct synset_id, attribute from query_table(question_table)
),

sources as (
    select *, count(*) over (partition by synset_id, link) as sources_of_link
    from attribute_sources('questions')
),

-- Joining on both columns as one list stops DuckDB from first joining the questions to every
-- mention of their attributes, an intermediate result that can take a gigabyte.
found as materialized (
    select questions.*, link, distance, sources_of_link, source_id, position, is_derived
    from questions
    join sources using (synset_id)
    join (from query_table(mention_table)) as mentions
        on [mentions.word, mentions.synset_id] = [attribute, source_id]
)

select
    found.* exclude (position),
    synsets.name as source_name,
    case
        when position = 0 then 'lemma'
        when definition = gloss or position <= len(tokenize(definition)) then 'definition'
        else 'example'
    end as place
from found
join synsets on id = source_id
where not is_denied(tokenize(gloss), position);

comment on macro table attribute_evidence is
    'Where the wordnet says that a synset has an attribute, for each row of the named table';
