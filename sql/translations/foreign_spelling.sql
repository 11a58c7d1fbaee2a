-- A word of another language as lookup compares it: lower case, composed, one space for each gap.
-- Accents and hyphens stay, as they tell words apart.
create or replace macro foreign_spelling(word) as
    trim(regexp_replace(replace(lower(nfc_normalize(word::text)), 'ς', 'σ'), '[\s\pZ_]+', ' ', 'g'));
