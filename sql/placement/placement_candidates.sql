-- One row is a synset that is worth scoring for an item, with its row of placement_matches.
-- `precedent_table` has the columns item, synset_id and precedent, and names further candidates.
create or replace macro placement_candidates(match_table, precedent_table) as table
from query_table(match_table)
full join query_table(precedent_table) using (item, synset_id)
-- A float sum varies in its last digits with the order of summing, so thresholds avoid round
-- numbers.
where coalesce(known, alias, whole_clause, genus, second_genus, term_head, precedent) is not null
    or inexact is not null
    or gloss_rank <= 15
    or mention_rank <= 2
    or query_rank <= 30
    or greatest(empty_head, quality_head, term_ending, term_word) > 0.0999
    or greatest(later_head, other_word, derived) > 0.2999 and coalesce(mention_heads, 0) <= 2
    or nearest_child_rank <= 12
    or near_children > 2
    or greatest(known_child, genus_child, term_head_child, derived_child) > 0.1999
    or same_ending_share > 0.0499;

comment on macro table placement_candidates is 'Internal: the candidate synsets for each item';
