-- The spellings under which a space may hold a word, best first: as typed, with its spaces or
-- underscores swapped, and the same in lower case.
create or replace macro vector_spellings(typed) as [
    trim(typed),
    replace(trim(typed), ' ', '_'),
    replace(trim(typed), '_', ' '),
    lower(trim(typed)),
    lower(replace(trim(typed), ' ', '_')),
    lower(replace(trim(typed), '_', ' '))
];

comment on macro vector_spellings is 'The spellings under which a space may hold a word, best first';
