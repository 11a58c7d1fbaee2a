-- One row is a synset that matches an item, and how: by the item's words or its vectors, through
-- its children, or as the parent of names that end as the term does.
-- `neighbour_table` has the columns item, synset_id, role ('gloss' or 'query'), rank and share.
create or replace macro placement_matches(item_table, word_match_table, neighbour_table) as table
with own as materialized (
    select
        item,
        synset_id,
        max(share) filter (role = 'known') as known,
        max(share) filter (role = 'alias') as alias,
        max(share) filter (role in ('narrow', 'broad', 'related')) as inexact,
        max(share) filter (role = 'whole clause') as whole_clause,
        max(share) filter (role = 'genus') as genus,
        max(share) filter (role = 'second genus') as second_genus,
        max(share) filter (role = 'empty head') as empty_head,
        max(share) filter (role = 'quality head') as quality_head,
        max(share) filter (role = 'head') as later_head,
        max(share) filter (role = 'other') as other_word,
        max(share) filter (role = 'term head') as term_head,
        max(share) filter (role = 'term ending') as term_ending,
        max(share) filter (role = 'term word') as term_word,
        round(sum(share) filter (role = 'derived'), 9) as derived,
        min(position) filter (position > 0) as mention_position,
        min(heads) filter (position > 0) as mention_heads,
        max(size) filter (position > 0) as mention_words,
        count(distinct word) filter (position > 0) as mentions,
        max(size) filter (role in ('term head', 'term ending')) as term_part_size,
        min(sense_number) as sense_number,
        min(polysemy) as polysemy,
        min(rank) filter (role = 'gloss') as gloss_rank,
        max(share) filter (role = 'gloss') as gloss_vote,
        min(rank) filter (role = 'query') as query_rank,
        max(share) filter (role = 'query') as query_vote,
        if(mention_position is null, null, dense_rank() over by_mention) as mention_rank
    from (from query_table(word_match_table) union all by name from query_table(neighbour_table))
    group by item, synset_id
    window by_mention as (partition by item order by mention_position)
),

from_children as (
    select
        item,
        parent_id as synset_id,
        sum(gloss_vote) as child_gloss_votes,
        sum(query_vote) as child_query_votes,
        count(gloss_vote) as near_children,
        min(gloss_rank) as nearest_child_rank,
        arg_min(own.synset_id, gloss_rank) as nearest_child_id,
        sum(known) as known_child,
        sum(genus) as genus_child,
        sum(term_head) as term_head_child,
        sum(derived) as derived_child,
        sum(coalesce(second_genus, later_head, other_word)) as mentioned_child
    from own
    join hypernyms using (synset_id)
    group by all
),

-- A name's ending is the last word of a compound, or the last four letters of a single word.
endings as materialized (
    select *, if(contains(form, ' '), split_part(form, ' ', -1), right(form, 4)) as ending
    from (
        select item, null as synset_id, pos, lower(term) as form from query_table(item_table)
        union all
        select null, synset_id, pos, form from senses
    )
),

usual_parents as (
    select
        pos, ending, parent_id as synset_id,
        count(distinct endings.synset_id) as same_ending_children,
        same_ending_children / (1 + sum(same_ending_children) over (partition by pos, ending))
            as same_ending_share
    from endings
    semi join (from endings where item is not null) using (pos, ending)
    join hypernyms using (synset_id)
    group by pos, ending, parent_id
    qualify same_ending_share > 0.0099
),

from_endings as (
    select item, usual_parents.* exclude (pos, ending)
    from endings
    join usual_parents using (pos, ending)
    where item is not null
)

from own
full join from_children using (item, synset_id)
full join from_endings using (item, synset_id);

comment on macro table placement_matches is
    'Internal: the synsets that match each item, by its words, its vectors or their children';
