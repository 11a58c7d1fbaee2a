-- A lexicon's word without the signs that the Open Multilingual Wordnet's editors add, which are no
-- letters: + before a Chinese or Japanese ending, ! before a Hebrew word, brackets or bars around a
-- Romanian pronoun, as in "[se] bucura", and the double brackets of a wiki's link.
create or replace macro unmarked_word(listed) as
    (listed::text)
        .regexp_replace('([^\x00-\x7F]) ?\+([\p{Han}\p{Hiragana}])', '\1\2', 'g')
        .regexp_replace('^!(\p{Hebrew})', '\1')
        .regexp_replace('^[\[|](\pL{1,3})[\]|][ _]', '\1 ')
        .regexp_replace('\[\[([^\[\]]+)\]\]', '\1', 'g');
