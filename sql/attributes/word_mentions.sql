-- One row is a word of a table of word_family rows and a synset whose lemmas or gloss mention it. A
-- phrase counts only if all of its terms occur. `position` is the first place in the gloss, or 0
-- for a lemma. `is_derived` says that only a derived word is there.
create or replace macro word_mentions(family_table) as table
with word_terms as materialized (
    select word, term, count(*) over (partition by word) as terms
    from (select distinct word, term from query_table(family_table))
),
occurrences as (
    select synset_id, token, position from gloss_tokens
    union all
    select synset_id, unnest(string_split(spelling, ' ')), 0
    from sense_spellings
    where not is_irregular
),
term_mentions as materialized (
    select term, synset_id, min(position) as position, bool_and(is_derived) as is_derived
    from occurrences
    join (select distinct term, token, is_derived from query_table(family_table)) using (token)
    group by term, synset_id
),
-- Checking a phrase only in the synsets that have its rarest term saves two thirds of the work.
rarest_terms as (
    select distinct on (word) word, term
    from word_terms
    join (select term, count(*) as synsets from term_mentions group by term) using (term)
    where terms > 1
    order by synsets, term
),
places_to_look as (
    select word, synset_id from rarest_terms join term_mentions using (term)
)
select word, synset_id, position, is_derived
from term_mentions
join word_terms using (term)
where terms = 1
union all
select word, synset_id, min(position), bool_and(is_derived)
from term_mentions
join (from places_to_look left join word_terms using (word)) using (term, synset_id)
group by word, terms, synset_id
having count(*) = terms;

comment on macro table word_mentions is
    'The synsets that mention each word of the named table of word_family rows';
