-- One row is a candidate synset for an item, with all the evidence that SQL has for it. The tables
-- are the items and their definition_words, placement_matches and placement_candidates.
-- lexstore/placement/ranker/features.py describes each column.
create or replace macro placement_evidence(item_table, word_table, match_table, candidate_table)
as table
-- Left joins fix the join order. Otherwise DuckDB may join each match to all of its descendants.
with from_ancestors as (
    select
        candidate.item,
        candidate.synset_id,
        max(above.genus / distance) as under_genus,
        max(above.term_head / distance) as under_term_head,
        max(coalesce(above.second_genus, above.later_head, above.empty_head) / distance)
            as under_other_head,
        sum(above.gloss_vote / distance) as ancestor_gloss_votes,
        sum(above.query_vote) as ancestor_query_votes,
        min(above.mention_rank) as ancestor_mention_rank,
        max(above.child_gloss_votes) filter (distance = 1) as sibling_gloss_votes,
        max(above.query_vote) filter (distance = 1) as parent_query_vote,
        min(above.query_rank) filter (distance = 1) as parent_query_rank
    from (from query_table(candidate_table)) as candidate
    left join hypernym_closure using (synset_id)
    left join (from query_table(match_table)) as above
        on above.item = candidate.item and above.synset_id = ancestor_id
    group by all
),

from_descendants as (
    select
        item,
        ancestor_id as synset_id,
        sum(gloss_vote) as descendant_gloss_votes,
        sum(query_vote) as descendant_query_votes,
        sum(genus) as above_genus,
        min(mention_rank) as descendant_mention_rank
    from query_table(match_table)
    join hypernym_closure using (synset_id)
    where gloss_rank <= 25 or query_rank <= 15 or genus is not null or mention_rank <= 2
    group by all
),

from_categories as (
    select
        item,
        category,
        sum(gloss_vote) as category_gloss_votes,
        sum(query_vote) as category_query_votes
    from query_table(match_table)
    join synsets on id = synset_id
    where coalesce(gloss_vote, query_vote) is not null
    group by all
),

content_words as (
    select item, list_distinct(flatten(list(string_split(word, ' ')))) as words
    from query_table(word_table)
    where kind in ('content', 'adjective', 'participle')
    group by item
),

from_glosses as (
    select
        item,
        synset_id,
        len(list_intersect(words, tokens)) as shared_words,
        shared_words / len(words) as gloss_overlap,
        len(list_intersect(term_tokens, tokens)) / greatest(len(term_tokens), 1) as term_in_gloss
    from query_table(candidate_table)
    join gloss_words using (synset_id)
    join (select item, tokenize(term) as term_tokens from query_table(item_table)) using (item)
    left join content_words using (item)
    where coalesce(known, alias, whole_clause, genus, term_head) is not null
        or least(gloss_rank, query_rank) <= 15
),

child_counts as (
    select parent_id as synset_id, count(*) as children, avg(is_instance::integer) as instance_share
    from hypernyms
    group by all
),

of_synsets as (
    select
        synset_id, senses.pos, category, children, instance_share,
        min_depth as depth,
        synset_id in (select synset_id from hypernyms where is_instance) as is_instance,
        definition <> '' as is_defined,
        sum(tag_count) as tag_count,
        count(*) as lemmas,
        bool_and(lemma <> form) as is_capitalised
    from senses
    semi join query_table(candidate_table) using (synset_id)
    join synsets on id = synset_id
    left join child_counts using (synset_id)
    left join synset_depths using (synset_id)
    group by all
),

of_items as (
    select
        item,
        pos,
        pos_chance,
        if(exists (from hypernyms where is_instance), individual, 0) as individual,
        pos = 'n' as is_noun,
        pos = 'v' as is_verb,
        definition is not null as has_definition,
        subject is not null as has_subject,
        len(tokenize(term)) as term_words,
        regexp_matches(term, '.\p{Lu}') as has_inner_capital,
        exists (from wordnet where taxonomy_format is not null) as is_taxonomy
    from query_table(item_table)
)

from query_table(candidate_table)
join of_items using (item)
join of_synsets using (synset_id, pos)
left join from_ancestors using (item, synset_id)
left join from_descendants using (item, synset_id)
left join from_categories using (item, category)
left join from_glosses using (item, synset_id);

comment on macro table placement_evidence is
    'Internal: the candidate synsets for each item, with all the evidence that SQL has for them';
