-- A word of another language as lookup compares it: lower case, composed, one space for each gap.
-- Accents and hyphens stay, as they tell words apart. Some programs lowercase İ to i plus a
-- combining dot, so that dot is removed.
create or replace macro foreign_spelling(word) as
    trim(regexp_replace(
        replace(replace(lower(nfc_normalize(word::text)), 'ς', 'σ'), 'i' || chr(775), 'i'),
        '[\s\pZ_]+', ' ', 'g'
    ));
