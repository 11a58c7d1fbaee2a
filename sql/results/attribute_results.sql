-- One row is a judged triple, with its run and its evidence, and no nested column.
create or replace view attribute_results as
select
    run_id, system, source, created_at,
    item, concept1, concept2, attribute, discriminative, probability, evidence, decided_by,
    nullif(array_to_string(unknown_words, '; '), '') as unknown_words,
    label,
    discriminative = label as correct
from attribute_decisions
join runs using (run_id);

comment on view attribute_results is 'A judged triple, with its run and its evidence';
comment on column attribute_results.run_id is 'The run';
comment on column attribute_results.system is 'The system that answered';
comment on column attribute_results.source is 'The file or dictionary that the items came from';
comment on column attribute_results.created_at is 'When the run was saved, in UTC';
comment on column attribute_results.item is 'The triple''s place in the input, from 0';
comment on column attribute_results.concept1 is 'The concept that may have the attribute';
comment on column attribute_results.concept2 is 'The concept that may lack it';
comment on column attribute_results.attribute is 'The attribute';
comment on column attribute_results.discriminative is
    'Whether concept1 has it and concept2 lacks it';
comment on column attribute_results.probability is 'How likely that is, from a learned system';
comment on column attribute_results.evidence is 'The reason for the answer, in words';
comment on column attribute_results.decided_by is
    'The part of the system that decided, or none for the default no';
comment on column attribute_results.unknown_words is 'Words that the wordnet or the space lacks';
comment on column attribute_results.label is 'The right answer, if the input gave one';
comment on column attribute_results.correct is 'Whether the answer is the label';
