-- One row is an English inflection that no suffix rule undoes, and its base: a `head` and `pos` of
-- the table. A wordnet should list these as exceptions, but WordNet lacks hundreds, such as
-- "gutted" and "readied", and a taxonomy or an accepted sense has none.
create or replace macro unlisted_inflections(head_table) as table
with bases as materialized (
    select distinct pos, head as base
    from query_table(head_table)
    where length(head) > 2 and own_language() = 'en'
),

-- A verb has no regular past if the wordnet lists another ("ran"), or lists its forms and leaves
-- out the past because that is unchanged ("put", "hit").
regular_bases as materialized (
    from bases
    anti join (
        from inflections where pos = 'v' and (not starts_with(form, base) or ends_with(base, 't'))
    ) using (pos, base)
),

-- Semi and anti joins with these are quick when the table has few rows, as after `accept`.
ingested_words as not materialized (select form, pos from senses where origin <> 'accepted'),

-- A consonant doubles after a stressed vowel. Spelling does not show stress, so any vowel will do.
doubled as (
    select pos, base, base || base[-1] || unnest(suffixes) as inflected
    from regular_bases
    join (values ('v', ['ed', 'ing']), ('a', ['er', 'est'])) as endings (pos, suffixes) using (pos)
    where regexp_matches(base, '([^aeiou]|qu)[aeiou][bdgklmnprstvz]$|(ia|ua|ue)l$')
        and (pos = 'v' or regexp_matches(base, '^[^aeiou]*..$|l$'))
),

changed_endings (pos, ending, replacements) as (
    values
    ('v', 'y', ['ied']), ('v', 'ie', ['ying']), ('v', 'c', ['cked', 'cking']), ('v', 'us', ['usses']),
    ('a', 'y', ['ier', 'iest']), ('a', 'ey', ['ier', 'iest']),
    ('n', 'o', ['oes']), ('n', 'ife', ['ives']), ('n', 'bus', ['busses']), ('n', 'eau', ['eaux']),
    ('n', 'person', ['people']), ('n', 'child', ['children']), ('n', 'foot', ['feet']),
    ('n', 'tooth', ['teeth']), ('n', 'mouse', ['mice']), ('n', 'goose', ['geese']),
    ('n', 'a', ['ae']), ('n', 'us', ['i']), ('n', 'um', ['a']), ('n', 'is', ['es']),
    ('n', 'ex', ['ices']), ('n', 'ix', ['ices']), ('n', 'ma', ['mata']), ('n', 'itis', ['itides']),
    ('n', 'zoon', ['zoa']), ('n', 'hedron', ['hedra'])
),

changed as (
    select pos, base, left(base, -length(ending)) || unnest(replacements) as inflected
    from regular_bases
    join changed_endings using (pos)
    where ends_with(base, ending)
        -- A y stays after a vowel, and a noun of one syllable has no Latin plural.
        and not (ending = 'y' and regexp_matches(base, '[aeiou]y$'))
        and not (pos = 'n' and length(ending) < 3 and not regexp_matches(base, '[aeiouy].+[aeiou]'))
),

-- An adverb that is also an adjective is compared like it: "louder". Function words are not.
compared_adverbs as (
    select pos, base, regexp_replace(regexp_replace(base, 'e$', ''), 'y$', 'i') || suffix
    from regular_bases
    semi join (select form as base from ingested_words where pos = 'a') using (base)
    cross join unnest(['er', 'est']) as suffixes (suffix)
    where pos = 'r'
        and regexp_matches(base, '^[^aeiou]*[aeiou]+[^aeiou]+e?$|^[^aeiou]*[aeiou]+[^aeiou]+y$')
        and base not in (select word from stopwords)
),

-- A compound inflects like its last part: "overfeed" gives "overfed".
splits as materialized (
    select split.pos, split.base, first_part, first_part || listed.form as inflected
    from (
        select pos, base, left(base, cut) as first_part, base[cut + 1:] as last_part
        from (select *, unnest(range(2, length(base) - 2)) as cut from bases where pos = 'v')
    ) as split
    join inflections as listed on listed.pos = 'v' and listed.base = last_part
),

compounds as (
    select pos, base, inflected
    from splits
    where first_part in ('re', 'un', 'up', 'dis', 'mis', 'out', 'pre', 'over', 'inter', 'under')
    union
    select pos, base, inflected
    from splits
    semi join ingested_words on form = first_part
    where length(first_part) > 2
),

guessed as materialized (
    from (from doubled union from changed union from compared_adverbs union from compounds)
    -- The wordnet lists a word as its own base if it only looks inflected: "forest", "liver".
    where inflected not in (select form from inflections where form = base)
),

other_plurals as (
    select pos, base, inflected
    from (select *, unnest(suffix_guesses(inflected)) as guess from guessed where pos = 'n')
    semi join (from ingested_words where pos = 'n') on form = guess.stem
    where guess.stem <> base
),

known_words as (from guessed semi join ingested_words on form = inflected where pos in ('n', 'a'))

-- A guessed plural or comparative is seldom what is meant if it is a word already ("litter" is not
-- from "lit"), or the plural of another ("pastes" is not from "pastis").
from guessed
anti join other_plurals using (pos, base, inflected)
anti join known_words using (pos, base, inflected);
