-- One row is a candidate place for a sense, with all that a chart or a pivot table needs beside it.
-- A synset that was accepted and then undone keeps its id here and loses its name.
create or replace view placement_results as
with synset_words as (
    select synset_id, string_agg(lemma, ', ' order by position) as words
    from senses
    where synset_id in (select synset_id from placements)
    group by synset_id
),

gold_names as (
    select run_id, item, string_agg(coalesce(name, listed_id), '; ' order by place) as gold_synsets
    from (
        select run_id, item, unnest(gold_ids) as listed_id, generate_subscripts(gold_ids, 1) as place
        from placement_judgements
    )
    left join synsets on id = listed_id
    group by run_id, item
)

select
    run_id, system, source, created_at,
    item, sense_id, term, placements.pos, placements.definition,
    rank, operation, verdict, synset_id,
    candidate.name as synset,
    words as synset_words,
    candidate.definition as synset_definition,
    candidate.category,
    path,
    score, confidence, evidence,
    array_to_string(phrases, '; ') as matched_words,
    gold_id,
    gold.name as gold_synset,
    gold_operation,
    if(gold_id is null, null, coalesce(list_contains(gold_ids, synset_id), false)) as correct,
    if(rank = 1, wu_palmer, null) as wu_palmer,
    suggested_parent, suggested_parent_confidence,
    possible_duplicate, possible_duplicate_confidence,
    gold_synsets
from placements
join runs using (run_id)
left join synset_words using (synset_id)
left join placement_judgements using (run_id, item)
left join gold_names using (run_id, item)
left join synsets as candidate on candidate.id = synset_id
left join synsets as gold on gold.id = gold_id;

comment on view placement_results is
    'A candidate place for a sense, with names; filter on rank = 1 for the answers';
comment on column placement_results.run_id is 'The run';
comment on column placement_results.system is 'The system that answered';
comment on column placement_results.source is 'The file or dictionary that the items came from';
comment on column placement_results.created_at is 'When the run was saved, in UTC';
comment on column placement_results.item is 'The sense''s place in the input, from 0';
comment on column placement_results.sense_id is 'The input''s id for the sense';
comment on column placement_results.term is 'The headword';
comment on column placement_results.pos is 'n, v, a or r';
comment on column placement_results.definition is 'The definition that was placed';
comment on column placement_results.rank is '1 for the best candidate';
comment on column placement_results.operation is 'merge into the synset, or attach under it';
comment on column placement_results.verdict is 'known sense, new word, new concept, obsolete or unplaced';
comment on column placement_results.synset_id is 'The candidate; NULL if the sense is unplaced';
comment on column placement_results.synset is 'Its name, as in dog.n.01';
comment on column placement_results.synset_words is 'Its words, with commas between';
comment on column placement_results.synset_definition is 'Its definition';
comment on column placement_results.category is 'Its lexicographer class, as in noun.animal';
comment on column placement_results.path is 'The synsets from a root down to it';
comment on column placement_results.score is 'The system''s own score; higher is better';
comment on column placement_results.confidence is 'Chance of being right, if the system knows';
comment on column placement_results.evidence is 'Why, in words';
comment on column placement_results.matched_words is 'Words of the definition that matched';
comment on column placement_results.gold_id is
    'The right synset, in an evaluated run; of several, the first answer if right, else the first';
comment on column placement_results.gold_synset is 'Its name';
comment on column placement_results.gold_operation is 'The right operation';
comment on column placement_results.correct is 'Whether the candidate is a right synset';
comment on column placement_results.wu_palmer is 'Task 14''s score for the first candidate';
comment on column placement_results.suggested_parent is
    'Another row that it may belong under: its term, or term [id]';
comment on column placement_results.suggested_parent_confidence is
    'Chance that this is its right place';
comment on column placement_results.possible_duplicate is
    'Another row that may be the same sense, named likewise';
comment on column placement_results.possible_duplicate_confidence is
    'Chance that it is the same sense';
comment on column placement_results.gold_synsets is
    'The names of all the right synsets, with semicolons between';
