-- One row is a candidate synset for an item, with all the evidence that SQL has for it.
-- The tables are the items' definition_words, placement_pointers and placement_candidates.
create or replace macro placement_evidence(word_table, pointer_table, candidate_table) as table
-- Outer joins keep the planner from pairing each pointer with all that lies below it.
with from_ancestors as (
    select
        candidate.item,
        candidate.synset_id,
        max(pointer.genus / distance) as under_genus,
        max(pointer.second_genus / distance) as under_second_genus,
        max(pointer.term_head / distance) as under_term_head,
        max(coalesce(pointer.later_head, pointer.empty_head) / distance) as under_later_head,
        sum(pointer.vote / distance) as ancestor_votes
    from (from query_table(candidate_table)) as candidate
    left join hypernym_closure using (synset_id)
    left join (from query_table(pointer_table)) as pointer
        on pointer.item = candidate.item and pointer.synset_id = ancestor_id
    group by all
),

from_descendants as (
    select
        item,
        ancestor_id as synset_id,
        sum(vote) as descendant_votes,
        sum(family_vote / distance) as descendant_family_votes,
        sum(genus) as above_genus
    from query_table(pointer_table)
    join hypernym_closure using (synset_id)
    where gloss_rank <= 30 or family_rank <= 15 or genus is not null
    group by all
),

from_categories as (
    select
        item,
        category,
        sum(vote) as category_votes,
        sum(family_vote) as category_family_votes,
        sum(genus) as category_genus,
        sum(term_head) as category_term_head
    from query_table(pointer_table)
    join synsets on id = synset_id
    group by all
),

content_words as (
    select
        item,
        list_distinct(rough_stems(flatten(list(string_split(word, ' '))))) as stems,
        rough_stems(list(word) filter (role = 'genus')) as genus_stems
    from query_table(word_table)
    where kind in ('content', 'adjective', 'participle')
    group by item
),

from_glosses as (
    select
        item,
        synset_id,
        len(list_intersect(stems, gloss_stems)) as shared_words,
        shared_words / len(stems) as gloss_overlap,
        list_has_any(genus_stems, gloss_stems)::integer as genus_in_gloss
    from (
        select item, synset_id, rough_stems(tokens) as gloss_stems
        from query_table(candidate_table)
        join gloss_words using (synset_id)
        where coalesce(known, genus, term_head) is not null or gloss_rank <= 12
    )
    join content_words using (item)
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
left join from_glosses using (item, synset_id);

comment on macro table placement_evidence is
    'Internal: the candidate synsets for each item, with all the evidence that SQL has for them';
