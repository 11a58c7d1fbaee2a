-- What a word may be a regular inflection of, as a list of (pos, stem). One suffix comes off.
create or replace macro suffix_guesses(word) as
    case when may_have_suffix(word) then list_transform(
        list_filter(suffix_rules(), lambda rule: ends_with(word, rule[2])),
        lambda rule: {'pos': rule[1], 'stem': left(word, -length(rule[2])) || rule[3]}
    ) else [] end;
