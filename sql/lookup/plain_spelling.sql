-- A word as lookup compares it: lower case, no accents, one space for each gap or hyphen.
create or replace macro plain_spelling(word) as
    trim(regexp_replace(
        replace(replace(strip_accents(lower(word::text)), '’', ''''), 'ς', 'σ'),
        '[\s\pZ\p{Pd}_]+', ' ', 'g'
    ));

comment on macro plain_spelling is
    'A word as lookup compares it: lower case, no accents, one space for each gap or hyphen';
