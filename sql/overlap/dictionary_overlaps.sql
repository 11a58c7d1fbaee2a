-- One row is a sense of an ingested dictionary and a synset of its part of speech that shares words
-- with its definition. With `top`, each sense keeps its best few, and their phrases are listed.
create or replace macro dictionary_overlaps(dictionary_name, profile_name, top := null) as table
with outside_senses as materialized (
    select position as text_id, sense_id, pos, definition as text
    from dictionary_senses
    where dictionary = dictionary_name
    union all
    -- A mistyped name is an error, not an empty result.
    select null, null, null, null
    from (select coalesce(list(distinct dictionary), []) as choices from dictionary_senses)
    where if(list_contains(choices, dictionary_name), false, error(
        format('There is no dictionary called {}. The store has: {}.', dictionary_name, choices::text)
    ))
)

select sense_id, synset_id, score, phrases
from text_overlaps('outside_senses', profile_name, top, top is not null)
join outside_senses using (text_id);

comment on macro table dictionary_overlaps is 'The synsets that share words with each sense of a dictionary';
