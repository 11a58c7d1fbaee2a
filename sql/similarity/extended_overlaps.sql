-- One row is a distinct pair of the table's columns id_a and id_b, with its extended gloss overlap
-- (Banerjee and Pedersen). Each synset has up to six texts: its own gloss, and the glosses of each
-- kind of neighbour. The score sums the overlap of every text of one with every text of the other.
create or replace macro extended_overlaps(pair_table) as table
with overlap_pairs as materialized (
    select id_a, id_b, a.name as name_a, b.name as name_b
    from (select distinct id_a, id_b from known_pairs(pair_table))
    join lineages as a on a.synset_id = id_a
    join lineages as b on b.synset_id = id_b
    where starts_with(a.pos, b.pos)
),

compared_synsets as materialized (
    select distinct unnest([id_a, id_b]) as source_id from overlap_pairs
),

neighbours as (
    select source_id, 'gloss' as kind, source_id as target_id from compared_synsets
    union
    select
        source_id,
        case
            when relation in ('similar', 'also', 'attribute') then 'similar'
            else regexp_extract(relation, '^(?:instance_)?(hypernym|hyponym|holo|mero)', 1)
        end,
        target_id
    from compared_synsets
    join relations using (source_id)
),

-- Each gloss ends with a mark, which differs between the sides, so that no phrase spans two glosses.
texts as materialized (
    select
        source_id,
        flatten(list(words || ['<'] order by target_id)) as as_left,
        flatten(list(words || ['>'] order by target_id)) as as_right
    from (
        select
            source_id, kind, target_id,
            list_filter(tokens, lambda token: not list_contains(stoplist, token)) as words
        from neighbours
        join gloss_words on synset_id = target_id
        cross join (select list(word) as stoplist from stopwords)
        where kind <> ''
    )
    group by source_id, kind
)

-- The overlap breaks ties by side, so the lower id is always on the left.
select id_a, id_b, name_a, name_b, sum(overlap_score(a.as_left, b.as_right))::double as lesk
from overlap_pairs
join texts as a on a.source_id = least(id_a, id_b)
join texts as b on b.source_id = greatest(id_a, id_b)
group by all;
