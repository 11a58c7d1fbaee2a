-- One row is a value of the table's `word` column and one way in which it spells a sense, whatever
-- its case, gaps and inflection. Of a word's rows, those that sort first by `preference` fit best.
create or replace macro spelling_matches(word_table) as table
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
        is_irregular or guess.pos <> '' as is_inflected,
        inflection_order(
            typed, spelling, pos,
            sum(tag_count + 1) over (partition by word, spelling, is_irregular, pos, lower(lemma))
        ) as stem_order
    from sense_spellings
    join guesses on spelling = guess.stem
    where guess.pos = ''
        or guess.pos = pos and not is_irregular and not contains(false_forms, '|' || typed || '|')
)

select
    word, synset_id, lemma, pos, sense_number, tag_count, base,
    case when is_inflected then 'inflected' else 'exact' end as match,
    concat(
        -- A word in lower case is seldom meant as a name or an abbreviation.
        (word::text = lower(word::text) and lemma <> base)::integer,
        is_inflected::integer,
        if(is_inflected, stem_order::text, (base <> replace(lower(word::text), '_', ' '))::text),
        instr('nvar', pos), base, chr(1), 1000 + sense_number, 1000 + position
    ) as preference
from hits;
