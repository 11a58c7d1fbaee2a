-- One row is a candidate and how much of an item's definition its gloss, and its children's
-- glosses, repeat. Words match by their first six letters, and count for more the rarer they are.
create or replace macro placement_overlaps(word_table, candidate_table) as table
with item_stems as materialized (
    select item, left(rtrim(token, 's'), 6) as stem, bool_or(role = 'genus') as is_genus
    from (
        select item, role, unnest(string_split(word, ' ')) as token
        from query_table(word_table)
        where kind in ('content', 'adjective', 'participle')
    )
    group by all
),

gloss_stems as materialized (
    select distinct synset_id, stem
    from (select synset_id, left(rtrim(unnest(tokens), 's'), 6) as stem from gloss_words)
    semi join item_stems using (stem)
),

weighted_stems as (
    select item, stem, is_genus, rarity / sum(rarity) over (partition by item) as weight
    from (
        select item_stems.*, ln(1 + 1e5 / coalesce(glosses, 1)) as rarity
        from item_stems
        left join (select stem, count(*) as glosses from gloss_stems group by all) using (stem)
    )
),

users as (
    select synset_id, stem, sum(own) as own, sum(1 - own) as children
    from (
        select synset_id, stem, 1 as own from gloss_stems
        union all
        select parent_id, stem, 0 from gloss_stems join hypernyms using (synset_id)
    )
    semi join query_table(candidate_table) using (synset_id)
    group by all
)

select
    item,
    synset_id,
    sum(weight * own) as gloss_overlap,
    sum(own) as shared_words,
    max(own) filter (is_genus) as genus_in_gloss,
    sum(weight) filter (children > 0) as family_overlap,
    sum(weight * children) as family_word_uses
from query_table(candidate_table)
join weighted_stems using (item)
join users using (synset_id, stem)
group by all;

comment on macro table placement_overlaps is
    'How much of an item''s definition each candidate''s gloss and its children''s glosses repeat';
