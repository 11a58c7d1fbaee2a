-- Whether a suffix rule may apply. As in Morphy, "pass" and "as" are not plurals. The other
-- suffixes need a syllable before them, so "lest" and "bring" have none.
create or replace macro may_have_suffix(word) as
    regexp_matches(word, '(.[^s]s|.[^s]sful|men|[aeiouy].*(ed|ing|er|est))$');
