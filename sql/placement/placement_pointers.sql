-- One row is a synset that an item points to, by its words or by its vector, and how strongly.
-- `clue_table` is the items' placement_clues. `neighbour_table` has the columns item, synset_id,
-- search ('gloss' or 'family'), rank and cosine.
create or replace macro placement_pointers(clue_table, neighbour_table) as table
with by_words as (
    select
        item,
        synset_id,
        max(share) filter (clue = 'known') as known,
        max(share) filter (clue = 'genus') as genus,
        max(share) filter (clue = 'second genus') as second_genus,
        max(share) filter (clue = 'empty head') as empty_head,
        max(share) filter (clue = 'quality head') as quality_head,
        max(share) filter (clue = 'head') as later_head,
        max(share) filter (clue = 'other') as other_word,
        max(share) filter (clue = 'compound') as compound,
        max(share) filter (clue = 'term head') as term_head,
        max(share) filter (clue = 'term ending') as term_ending,
        max(share) filter (clue in ('term word', 'stem')) as term_word,
        round(sum(share) filter (clue = 'derived from term'), 9) as term_derived,
        round(sum(share) filter (clue = 'derived from definition'), 9) as definition_derived,
        min(position) filter (position > 0) as mention_position,
        min(heads) filter (position > 0) as mention_heads,
        max(size) filter (position > 0) as mention_words,
        count(distinct word) filter (position > 0) as mentions,
        max(size) filter (clue in ('term head', 'term ending')) as term_part_size,
        min(sense_number) as sense_number,
        min(polysemy) as polysemy
    from query_table(clue_table)
    group by all
),

-- The nearest synsets share one vote, most of which goes to the first few.
votes as (
    select *, exp(20 * cosine) / sum(exp(20 * cosine)) over (partition by item, search) as share
    from query_table(neighbour_table)
),

by_vector as (
    select
        item,
        synset_id,
        min(rank) filter (search = 'gloss') as gloss_rank,
        max(share) filter (search = 'gloss') as vote,
        min(rank) filter (search = 'family') as family_rank,
        max(share) filter (search = 'family') as family_vote
    from votes
    group by all
)

from by_words full join by_vector using (item, synset_id);

comment on macro table placement_pointers is
    'Internal: the synsets that each item points to, by its words or by its vector';
