-- A sort key for the possible stems of an inflected word, likeliest first. It always has nine
-- digits, so it also sorts as text. Stems that English would inflect differently come last: "hop"
-- gives "hopped", not "hoped", and "shin" takes no -es. The rest are ordered by frequency. A noun's
-- is multiplied by 20, so that nouns stay ahead of verbs unless the verb is far commoner ("does").
create or replace macro inflection_order(inflected, stem, pos, occurrences) as
    case
        when pos = 'n' then 500000000 - 20 * occurrences
        when regexp_matches(
            split_part(stem, ' ', 1) || '+'
                || split_part(inflected, ' ', 1)[length(split_part(stem, ' ', 1)) + 1:],
            '^(qu|[^aeiou])*[aeiou][^aeiouwxy]\+(ed|ing|er|est)$|([^sxzoh]|[^cs]h)\+es$'
        ) then 900000000 - occurrences
        else 500000000 - occurrences
    end;
