-- What a word may be a regular inflection of, as a list of (pos, stem): Morphy's rules, applied
-- once. As in Morphy, "pass" and "as" are no plurals. The pattern spares most words the rules.
create or replace macro suffix_guesses(word) as
    case when regexp_matches(word, '(.[^s]s|men|.ed|.ing|.er|.est)$') then list_transform(
        list_filter(
            [
                ['n', 's', ''], ['n', 'ses', 's'], ['n', 'ves', 'f'], ['n', 'xes', 'x'],
                ['n', 'zes', 'z'], ['n', 'ches', 'ch'], ['n', 'shes', 'sh'], ['n', 'ies', 'y'],
                ['n', 'men', 'man'],
                ['v', 's', ''], ['v', 'ies', 'y'], ['v', 'es', ''], ['v', 'ed', 'e'],
                ['v', 'ed', ''], ['v', 'ing', 'e'], ['v', 'ing', ''],
                ['a', 'er', ''], ['a', 'est', ''], ['a', 'er', 'e'], ['a', 'est', 'e']
            ],
            lambda rule: ends_with(word, rule[2])
        ),
        lambda rule: {'pos': rule[1], 'stem': left(word, -length(rule[2])) || rule[3]}
    ) else [] end;
