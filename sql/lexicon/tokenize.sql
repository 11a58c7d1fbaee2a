-- The list of a text's words: runs of letters and digits, in lower case and without accents.
create or replace macro tokenize(text) as
    list_filter(
        string_split(regexp_replace(strip_accents(lower(text)), '[^\pL\pN ]', ' ', 'g'), ' '),
        lambda token: token <> ''
    );

comment on macro tokenize is 'The list of a text''s words, in lower case and without accents';
