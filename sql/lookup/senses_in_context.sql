-- One row is a sense of the word, the likeliest in the context first.
create or replace macro senses_in_context(given_word, given_context, part_of_speech := null) as table
with one_question (word, pos, context) as (select given_word::text, part_of_speech, given_context)
select * exclude (word, pos, context) from senses_in_contexts('one_question') order by rank;

comment on macro table senses_in_context is
    'A word''s senses in a sentence, by gloss overlap and frequency, with probability and evidence';
