-- One row is a text that describes a concept: the definition of one of its senses or of a synset
-- above one. The named table holds rows of lookup_words. `extras` lists further texts to give:
-- 'synonyms', 'hypernyms' (their lemmas) and 'meronyms' (inherited ones too).
create or replace macro concept_texts(sense_table, extras) as table
with own as materialized (select word as concept, synset_id, rank from query_table(sense_table)),

paths as (
    select concept, synset_id, 0 as distance, rank from own
    union all
    select concept, ancestor_id, distance, rank from own join hypernym_closure using (synset_id)
),

reached as materialized (
    select distinct on (concept, synset_id) * from paths order by distance, rank
),

wanted as materialized (
    select id as synset_id, name, definition from synsets where id in (select synset_id from reached)
),

sources as (
    select synset_id, name, 'definition' as source, definition as text from wanted
    union all
    select synset_id, name, 'lemma', lemma
    from wanted
    join senses using (synset_id)
    where list_contains(extras::text[], 'synonyms') or list_contains(extras::text[], 'hypernyms')
    union all
    select wanted.synset_id, name, 'meronym', lemma
    from wanted
    join relations on source_id = wanted.synset_id and relation like 'mero%'
    join senses on senses.synset_id = target_id
    where list_contains(extras::text[], 'meronyms')
),

tokenized as materialized (
    select *, tokenize(text) as tokens
    from (select *, row_number() over (order by synset_id, source, text) as serial from sources)
)

select
    concept, synset_id, name, distance, source, text, tokens,
    -- A sort key: by distance, then by sense. Packing bits costs half as much as row_number().
    (distance::bigint << 48) + (rank::bigint << 32) + serial as nearness
from reached
join tokenized using (synset_id)
where source <> 'lemma'
    or list_contains(extras::text[], case distance when 0 then 'synonyms' else 'hypernyms' end);

comment on macro table concept_texts is 'The definitions of a concept''s senses and their hypernyms';
