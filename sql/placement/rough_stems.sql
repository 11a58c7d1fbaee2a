-- A list of words, each cut short so that most forms of one word come out the same.
create or replace macro rough_stems(words) as
    list_transform(words, lambda whole: left(rtrim(whole, 's'), 6));

comment on macro rough_stems is 'Internal: words cut short so that most forms of one word agree';
