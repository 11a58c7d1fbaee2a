-- One row is a distinct row of the table, which has columns word, pos (null for any) and context,
-- and a sense of its word. A sense is scored by its tag count, and by how many of the context's
-- words occur in its lemmas and gloss, or in those of the synsets linked to it.
create or replace macro senses_in_contexts(context_table) as table
with questions as materialized (
    select *, row_number() over (order by word, pos, context) as question
    from (select distinct word, pos::text as pos, context::text as context from query_table(context_table))
),

candidates as materialized (
    select question, found.* exclude (word)
    from questions join lookup_words('questions') as found using (word)
    where (pos_letter(questions.pos) <> found.pos) is not true
),

sources as materialized (
    select synset_id, synset_id as source from candidates
    union
    select synset_id, target_id from candidates join synset_links on source_id = synset_id
),

source_words as (
    select synset_id as source, token from gloss_tokens where synset_id in (select source from sources)
    union all
    select synset_id, unnest(tokenize(lemma)) from senses where synset_id in (select source from sources)
),

sense_stems as (
    select synset_id, overlap_stem(token) as stem, bool_or(source = synset_id) as is_own
    from sources join source_words using (source)
    group by all
),

context_stems as (
    select question, overlap_stem(token) as stem, min(token) as token
    from (select question, word, unnest(tokenize(context)) as token from questions)
    where token not in (select word from stopwords)
        and not list_contains(list_transform(tokenize(word), lambda own: overlap_stem(own)), stem)
    group by all
),

shared as (
    select
        question, synset_id,
        count(*) filter (is_own) as own_words,
        count(*) filter (not is_own) as linked_words,
        string_agg(token, ', ' order by not is_own, token) as evidence
    from candidates join sense_stems using (synset_id) join context_stems using (question, stem)
    group by all
),

-- scripts/training/context.py fits the factors on SemCor.
-- Sense numbers add something only where there are no counts.
weighed as (
    select
        * exclude (own_words, linked_words),
        coalesce(own_words, 0) as own_overlap,
        coalesce(linked_words, 0) as linked_overlap,
        exp(
            0.86 * ln(tag_count + 0.5)
            + 1.61 * ln(1 + own_overlap) + 0.71 * ln(1 + linked_overlap)
            - 0.7 * ln(sense_number) * (sum(tag_count) over (partition by question, base, pos) = 0)::integer
        ) as weight
    from candidates left join shared using (question, synset_id)
)

select
    word, questions.pos, context,
    row_number() over (partition by question order by weight desc, weighed.rank)::integer as rank,
    synset_id, name, lemma, tag_count, own_overlap, linked_overlap,
    round(weight / sum(weight) over (partition by question), 4) as probability,
    coalesce(evidence, '') as evidence, definition
from weighed join questions using (question) join synsets on id = synset_id;

comment on macro table senses_in_contexts is
    'The senses of each (word, pos, context) of the named table, ranked by gloss overlap and frequency';
