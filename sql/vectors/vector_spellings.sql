-- The spellings under which a space may hold a word, best first: as typed, with its spaces or
-- underscores swapped, the same in lower case, and as ConceptNet's key for an English word.
create or replace macro vector_spellings(typed) as [
    trim(typed),
    replace(trim(typed), ' ', '_'),
    replace(trim(typed), '_', ' '),
    lower(trim(typed)),
    lower(replace(trim(typed), ' ', '_')),
    lower(replace(trim(typed), '_', ' ')),
    '/c/en/' || lower(translate(trim(typed), ' -', '__'))
];

comment on macro vector_spellings is 'The spellings under which a space may hold a word, best first';
