-- Sorts the stems of an inflected word, likeliest first; its nine digits sort as text too. Last come
-- those that English spells otherwise: "hop" doubles its p before a vowel, and "shin" takes no -es.
-- The rest go by how often they occur. Nouns count twentyfold, so that they stay ahead of verbs, as
-- for an uninflected word, unless the verb is far commoner ("does").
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
