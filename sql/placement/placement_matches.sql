-- One row is a synset that matches an item, by its words or by its vector, and how strongly.
-- `word_match_table` is the items' placement_word_matches. `neighbour_table` has the columns item,
-- synset_id, search ('gloss' or 'query'), rank and score.
create or replace macro placement_matches(word_match_table, neighbour_table) as table
with by_words as (
    select
        item,
        synset_id,
        max(share) filter (role = 'known') as known,
        max(share) filter (role = 'alias') as alias,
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
        min(polysemy) as polysemy
    from query_table(word_match_table)
    group by all
),

-- The nearest synsets share one vote, most of which goes to the first few.
votes as (
    select *, exp(score) / sum(exp(score)) over (partition by item, search) as share
    from query_table(neighbour_table)
),

by_vector as (
    select
        item,
        synset_id,
        min(rank) filter (search = 'gloss') as gloss_rank,
        max(share) filter (search = 'gloss') as gloss_vote,
        min(rank) filter (search = 'query') as query_rank,
        max(share) filter (search = 'query') as query_vote
    from votes
    group by all
)

select
    *,
    if(mention_position is null, null, dense_rank() over by_mention) as mention_rank
from by_words
full join by_vector using (item, synset_id)
window by_mention as (partition by item order by mention_position);

comment on macro table placement_matches is
    'Internal: the synsets that match each item, by its words or by its vector';
