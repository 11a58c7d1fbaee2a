-- A lexicon's word without the part that its signs mark as optional: 漂亮 for 漂亮+的, and "bucura"
-- for "[se] bucura". Any other word stays as it is.
create or replace macro word_core(listed) as
    (listed::text)
        .regexp_replace('([^\x00-\x7F]) ?\+[\p{Han}\p{Hiragana}].*', '\1')
        .regexp_replace('^[\[|]\pL{1,3}[\]|][ _]', '');
