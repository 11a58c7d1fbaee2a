-- One row is a word of a table of word_family rows and a synset whose lemmas or gloss mention it.
-- A phrase is mentioned where all its terms are. `position` is the first place in the gloss, or 0
-- for a lemma. `is_derived` says that only a derived word is there.
create or replace macro word_mentions(family_table) as table
with relatives as materialized (
    select
        *,
        -- One bit for each term: cheaper to combine than distinct terms are to count.
        1::bigint << (dense_rank() over (partition by word order by term) % 62) as term_bit
    from query_table(family_table)
),

phrases as (select word, bit_or(term_bit) as all_terms from relatives group by word),

occurrences as (
    select synset_id, token, position from gloss_tokens
    union all
    select synset_id, unnest(string_split(spelling, ' ')), 0
    from sense_spellings
    where not is_irregular
)

select word, synset_id, min(position) as position, bool_and(is_derived) as is_derived
from occurrences
join (from relatives join phrases using (word)) using (token)
group by word, all_terms, synset_id
having bit_or(term_bit) = all_terms;

comment on macro table word_mentions is
    'The synsets that mention each word of the named table of word_family rows';
