-- How a Hebrew word that has vowel points is spelled by those who leave them out (ktiv male): the
-- letters vav (05D5) and yod (05D9) stand in for some vowels, and are doubled as consonants. These
-- are the rules that the points alone decide. The points that remain are still to be removed.
create or replace macro full_hebrew_spelling(pointed) as
    (pointed::text)
        -- Qubuts (05BB) and hataf qamats (05B3) become a vav.
        .regexp_replace('[\x{05BB}\x{05B3}]\pM*', 'ו', 'g')
        -- Hiriq (05B4) becomes a yod before a consonant that a dagesh (05BC) doubles.
        .regexp_replace('(\x{05B4}\pM*)([^\pM\x{05D9}]\pM?\x{05BC})', '\1י\2', 'g')
        -- So does a first hiriq or tsere (05B5), in an open syllable, before a vav or the ending -a.
        .regexp_replace(
            '^(\pL[\x{05B4}\x{05B5}]\pM*)([^\pM\x{05D9}]\x{05C1}?\x{05C2}?\x{05D5}|[^\pM\x{05D9}]\x{05B8}\pM*\x{05D4}$)',
            '\1י\2'
        )
        -- A vav with a vowel of its own is a consonant, and is doubled inside a word.
        .regexp_replace('(\pL\pM*)\x{05D5}([\x{05B0}-\x{05B8}]\pM*[^\pM\x{05D5} -])', '\1וו\2', 'g')
        -- So is a yod, unless it is next to a letter that marks a vowel.
        .regexp_replace(
            '(\pL\pM+)\x{05D9}([\x{05B0}-\x{05B8}]\pM*[^\pM\x{05D4}\x{05D5}\x{05D9} -])', '\1יי\2', 'g'
        )
        -- The ending -iyya has two yods, and -av has one before its vav.
        .regexp_replace('(\x{05B4}\pM*)\x{05D9}(\x{05B8}\x{05BC}\x{05D4})', '\1יי\2', 'g')
        .regexp_replace('(\pL\pM+\pL\x{05B8}\pM*)\x{05D5}$', '\1יו')
        -- Holam (05B9) becomes a vav, unless it is on one, or a silent alef or he follows.
        .regexp_replace(
            '([^\x{05D5}])\x{05B9}(\pM*([^\pM\x{05D0}\x{05D4}]|[\x{05D0}\x{05D4}]\pM))', '\1ו\2', 'g'
        );
