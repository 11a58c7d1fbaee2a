-- One row is a candidate synset for an item, with what points to it and to its children.
-- The tables are the items' placement_pointers and placement_habits, and synsets to add to them.
create or replace macro placement_candidates(pointer_table, habit_table, nominee_table) as table
with from_children as materialized (
    select
        item,
        parent_id as synset_id,
        sum(vote) as child_votes,
        sum(family_vote) as child_family_votes,
        min(family_rank) as nearest_family_rank,
        count(vote) as near_children,
        min(gloss_rank) as nearest_child_rank,
        sum(known) as known_child,
        sum(genus) as genus_child,
        sum(second_genus) as second_genus_child,
        sum(term_head) as term_head_child,
        sum(term_derived) as term_derived_child,
        sum(definition_derived) as definition_derived_child,
        sum(coalesce(other_word, later_head)) as mentioned_child
    from query_table(pointer_table)
    join hypernyms using (synset_id)
    group by all
),

from_habits as materialized (
    select
        item,
        synset_id,
        max(cases) filter (habit = 'genus') as genus_cases,
        max(share) filter (habit = 'genus') as genus_habit,
        max(cases) filter (habit = 'name') as name_cases,
        max(share) filter (habit = 'name') as name_habit
    from query_table(habit_table)
    group by all
),

-- A sum's last digits depend on its order, so the thresholds keep clear of round numbers.
chosen as (
    select item, synset_id
    from query_table(pointer_table)
    where coalesce(known, genus, second_genus, term_head, compound) is not null
        or gloss_rank <= 20
        or family_rank is not null
        or greatest(empty_head, quality_head, term_ending, term_derived, term_word) > 0.0999
        or greatest(later_head, other_word, definition_derived) > 0.1999
            and coalesce(mention_heads, 0) <= 3
    union
    select item, synset_id
    from from_children
    where nearest_child_rank <= 20
        or nearest_family_rank <= 12
        or near_children > 1
        or greatest(known_child, genus_child, second_genus_child, term_head_child) > 0.1999
        or greatest(term_derived_child, definition_derived_child) > 0.1999
    union
    select item, synset_id from from_habits where greatest(genus_habit, name_habit) > 0.0299
    union
    select item, synset_id from query_table(nominee_table)
),

from_siblings as (
    select chosen.item, chosen.synset_id, max(child_votes) as sibling_votes
    from chosen
    left join hypernyms using (synset_id)
    left join from_children on from_children.item = chosen.item and from_children.synset_id = parent_id
    group by all
)

from chosen
left join query_table(pointer_table) using (item, synset_id)
left join from_children using (item, synset_id)
left join from_habits using (item, synset_id)
left join from_siblings using (item, synset_id);

comment on macro table placement_candidates is
    'Internal: the candidate synsets for each item, with what points to them and to their children';
