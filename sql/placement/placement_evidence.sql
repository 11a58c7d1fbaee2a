-- One row is a candidate synset for an item, with all the evidence that SQL has for it.
-- The tables are the items' definition_words, placement_pointers and placement_candidates.
create or replace macro placement_evidence(word_table, pointer_table, candidate_table) as table
with from_ancestors as (
    select
        candidate.item,
        candidate.synset_id,
        max(pointer.genus / distance) as under_genus,
        max(pointer.second_genus / distance) as under_second_genus,
        max(pointer.term_head / distance) as under_term_head,
        max(coalesce(pointer.later_head, pointer.empty_head) / distance) as under_later_head,
        sum(pointer.vote / distance) as ancestor_votes
    from query_table(candidate_table) as candidate
    join hypernym_closure using (synset_id)
    join query_table(pointer_table) as pointer
        on pointer.item = candidate.item and pointer.synset_id = ancestor_id
    group by all
),

from_descendants as (
    select item, ancestor_id as synset_id, sum(vote) as descendant_votes, sum(genus) as above_genus
    from query_table(pointer_table)
    join hypernym_closure using (synset_id)
    where vote is not null or genus is not null
    group by all
),

from_categories as (
    select item, category, sum(vote) as category_votes, sum(genus) as category_genus
    from query_table(pointer_table)
    join synsets on id = synset_id
    group by all
),

family_sizes as (
    select parent_id as synset_id, count(*) as children from hypernyms group by all
),

wordings as (
    select
        synset_id,
        sum(tag_count) as tag_count,
        count(*) as lemmas,
        bool_and(lemma <> form)::integer as is_name
    from senses
    semi join query_table(candidate_table) using (synset_id)
    group by all
),

standing as (
    select
        wordings.*,
        category,
        children,
        min_depth as depth,
        (category in ('noun.attribute', 'noun.state'))::integer as is_quality
    from wordings
    join synsets on id = synset_id
    left join family_sizes using (synset_id)
    left join synset_depths using (synset_id)
)

select * exclude (category)
from query_table(candidate_table)
left join standing using (synset_id)
left join from_ancestors using (item, synset_id)
left join from_descendants using (item, synset_id)
left join from_categories using (item, category)
left join placement_overlaps(word_table, candidate_table) using (item, synset_id)
order by item, synset_id;

comment on macro table placement_evidence is
    'The candidate synsets for each item, with all the evidence that SQL has for them';
