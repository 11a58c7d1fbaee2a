-- A spelling without the marks that writers leave out: Hebrew and Arabic vowels, Arabic's
-- stretching line, marks of direction, and the stress of a Cyrillic vowel.
create or replace macro without_vowels(marked) as
    (marked::text)
        .regexp_replace('[\x{0591}-\x{05BD}\x{05BF}\x{05C1}\x{05C2}\x{05C4}\x{05C5}\x{05C7}]', '', 'g')
        .regexp_replace('[\x{064B}-\x{0652}\x{0670}\x{0640}\x{200E}\x{200F}]', '', 'g')
        .regexp_replace('(\p{Cyrillic})\x{0301}', '\1', 'g');
