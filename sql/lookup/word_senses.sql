-- One row is a value of the table's `word` column and a synset that it is a word of, whatever its
-- case, gaps and inflection. `preference` orders a word's rows.
create or replace macro word_senses(word_table) as table
with typed_words as (
    select
        word,
        plain_spelling(word) as typed,
        split_part(typed, ' ', 1) as first_word,
        typed[length(first_word) + 1:] as other_words
    from query_table(word_table)
),

-- A phrase inflects its last word (ice creams) or its first (attorneys general).
guesses as (
    select
        word, typed,
        unnest(
            [{'pos': '', 'stem': typed}] || suffix_guesses(typed) || case
                when other_words = '' then []
                else list_transform(
                    suffix_guesses(first_word),
                    lambda head: {'pos': head.pos, 'stem': head.stem || other_words}
                )
            end
        ) as guess
    from typed_words
),

hits as (
    select
        word, synset_id, lemma, pos, sense_number, tag_count, position,
        lower(lemma) as base,
        is_irregular or guess.pos <> '' as is_inflected
    from sense_spellings
    join guesses on spelling = guess.stem
    where guess.pos = ''
        or guess.pos = pos and not is_irregular and list_contains(false_forms, typed) is not true
)

select distinct on (word, synset_id)
    word, synset_id, lemma, pos, sense_number, tag_count, base,
    case when is_inflected then 'inflected' else 'exact' end as match,
    {
        'is_inflected': is_inflected,
        'is_respelled': base <> replace(lower(word::text), '_', ' '),
        'pos': instr('nvar', pos),
        'base': base,
        'sense_number': sense_number,
        'position': position
    } as preference
from hits
order by preference;
