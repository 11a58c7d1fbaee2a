-- One row is a candidate synset for an item, with how it and its closest relatives match the item.
-- The tables are the items, their placement_matches, and further synsets to take as candidates.
create or replace macro placement_candidates(item_table, match_table, nominee_table) as table
with from_children as materialized (
    select
        item,
        parent_id as synset_id,
        sum(gloss_vote) as child_gloss_votes,
        sum(query_vote) as child_query_votes,
        count(gloss_vote) as near_children,
        min(gloss_rank) as nearest_child_rank,
        sum(known) as known_child,
        sum(genus) as genus_child,
        sum(term_head) as term_head_child,
        sum(derived) as derived_child,
        sum(coalesce(second_genus, later_head, other_word)) as mentioned_child
    from query_table(match_table)
    join hypernyms using (synset_id)
    group by all
),

-- A name ends in the last word of a compound, or in the last four letters of a single word.
endings as materialized (
    select item, synset_id, pos, if(contains(form, ' '), split_part(form, ' ', -1), right(form, 4))
        as ending
    from (
        select item, null as synset_id, pos, lower(term) as form from query_table(item_table)
        union all
        select null, synset_id, pos, form from senses
    )
),

usual_parents as (
    select
        pos, ending, parent_id,
        count(distinct synset_id) as same_ending_children,
        same_ending_children / (1 + sum(same_ending_children) over (partition by pos, ending))
            as same_ending_share
    from endings
    semi join (from endings where item is not null) using (pos, ending)
    join hypernyms using (synset_id)
    group by pos, ending, parent_id
    qualify same_ending_share > 0.0099
),

from_endings as materialized (
    select item, parent_id as synset_id, same_ending_children, same_ending_share
    from endings
    join usual_parents using (pos, ending)
    where item is not null
),

-- A sum's last digits depend on its order, so the thresholds keep clear of round numbers.
chosen as (
    select item, synset_id
    from query_table(match_table)
    where coalesce(known, alias, whole_clause, genus, second_genus, term_head) is not null
        or gloss_rank <= 15
        or mention_rank <= 2
        or query_rank <= 30
        or greatest(empty_head, quality_head, term_ending, term_word) > 0.0999
        or greatest(later_head, other_word, derived) > 0.2999 and coalesce(mention_heads, 0) <= 2
    union
    select item, synset_id
    from from_children
    where nearest_child_rank <= 12
        or near_children > 2
        or greatest(known_child, genus_child, term_head_child, derived_child) > 0.1999
    union
    select item, synset_id from from_endings where same_ending_share > 0.0499
    union
    select item, synset_id from query_table(nominee_table)
),

from_parents as (
    select
        item,
        synset_id,
        max(child_gloss_votes) as sibling_gloss_votes,
        max(query_vote) as parent_query_vote,
        min(query_rank) as parent_query_rank
    from (select item, synset_id, parent_id from chosen join hypernyms using (synset_id))
    left join (select item, synset_id as parent_id, child_gloss_votes from from_children)
        using (item, parent_id)
    left join (
        select item, synset_id as parent_id, query_vote, query_rank from query_table(match_table)
    ) using (item, parent_id)
    group by all
)

from chosen
left join query_table(match_table) using (item, synset_id)
left join from_children using (item, synset_id)
left join from_endings using (item, synset_id)
left join from_parents using (item, synset_id);

comment on macro table placement_candidates is
    'Internal: the candidate synsets for each item, with how they and their relatives match it';
