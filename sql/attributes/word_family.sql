-- One row is a value of the table's `word` column, one of its terms (a phrase has several) and a
-- token that stands for that term in a gloss: an inflection of it, or of a word derived from it.
create or replace macro word_family(word_table) as table
with phrase_terms as materialized (
    select distinct word, term
    from (select word, unnest(tokenize(word)) as term from query_table(word_table))
    qualify term not in (select word from stopwords)
        or bool_and(term in (select word from stopwords)) over (partition by word)
),

single_terms as materialized (select distinct term as word from phrase_terms),

term_senses as materialized (
    select word as term, base, pos, synset_id from word_senses('single_terms')
),

-- Only a word's first three senses give derived words: those of rare senses would seem unrelated.
bases as materialized (
    select term, base, pos, false as is_derived from term_senses
    union
    select term, target.form, target.pos, true
    from term_senses
    join senses as source on source.synset_id = term_senses.synset_id and source.form = base
    join sense_relations on source_key = source.sense_key
    join senses as target on target.sense_key = target_key
    where relation in ('derivation', 'pertainym', 'participle') and source.sense_number <= 3
),

spellings as (
    select *, unnest([base || 's', base || 'es', base || 'ed', base || 'ing'] || list_transform(
        ['ed', 'ing', 'ies', 'ves'], lambda ending: left(base, -1) || ending
    )) as token
    from bases
),

-- Adjectives such as "legged" for "leg", which few wordnets link to the noun.
possessions as (
    select term, token
    from (
        select term, unnest([rtrim(base, 'e') || 'ed', base || base[-1] || 'ed']) as token
        from bases
        where pos = 'n' and not is_derived
    )
    where token in (select form from senses where pos = 'a')
),

family as (
    select word as term, word as token, false as is_derived from single_terms
    union all
    select term, base, is_derived from bases
    union all
    select term, token, is_derived
    from spellings
    where list_contains(suffix_guesses(token), {'pos': pos, 'stem': base})
    union all
    select term, form, is_derived from bases join inflections using (pos, base)
    union all
    select term, token, true from possessions
)

select word, term, token, bool_and(is_derived) as is_derived
from phrase_terms
join family using (term)
where token = term or token not in (select word from stopwords)
group by all;

comment on macro table word_family is
    'The inflections and derivations of each word in the `word` column of the named table';
