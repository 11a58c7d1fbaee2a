-- One row is a word that a misspelling may have meant: nearest first, then those with the same
-- letters, then the commonest.
create or replace macro suggestions(misspelling) as table
with asked_spelling as (select plain_spelling(misspelling) as typed),

-- Jaro-Winkler is cheap enough to run on every word, and leaves few for the edit distance.
near as materialized (
    select spelling, lemma, tag_count, typed
    from asked_spelling, sense_spellings
    where abs(strlen(spelling) - strlen(typed)) <= 2
        and jaro_winkler_similarity(spelling, typed) > 0.7 - 0.2 * (strlen(typed) <= 4)::integer
)

select lemma as word, min(damerau_levenshtein(spelling, typed))::integer as distance
from near
where damerau_levenshtein(spelling, typed) <= case when strlen(typed) <= 4 then 1 else 2 end
group by lemma
order by
    distance,
    bool_or(list_sort(string_split(spelling, '')) = list_sort(string_split(typed, ''))) desc,
    sum(tag_count) desc, max(jaro_winkler_similarity(spelling, typed)) desc, word;

comment on macro table suggestions is 'The words that a misspelling may have meant: word, distance';
