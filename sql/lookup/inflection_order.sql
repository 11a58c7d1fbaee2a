-- A text that sorts the stems of an inflected word, likeliest first. Last come those that English
-- would spell otherwise: "hop" doubles its consonant before a vowel, and "shin" takes -s, not -es.
-- The rest go by how often they occur. Nouns count twentyfold, so that they stay ahead of verbs, as
-- for an uninflected word, unless the verb is far commoner ("does").
create or replace macro inflection_order(inflected, stem, pos, occurrences) as concat(
    case
        when pos = 'n' then 0
        when regexp_matches(
            split_part(stem, ' ', 1) || '+'
                || split_part(inflected, ' ', 1)[length(split_part(stem, ' ', 1)) + 1:],
            '^(qu|[^aeiou])*[aeiou][^aeiouwxy]\+(ed|ing|er|est)$|([^sxzoh]|[^cs]h)\+es$'
        ) then 1
        else 0
    end,
    9000000000 - occurrences * if(pos = 'n', 20, 1)
);
