-- One row is a row of `answers` (item, gold_id, gold_operation, synset_id, operation), scored as
-- SemEval-2016 Task 14 does.
--
-- Its Wu & Palmer is NLTK's, quirks included, because that is the task's metric: the subsumer is
-- the first by name among the common ancestors of greatest minimum depth, and verbs get a made-up
-- root that wins ties. wup_similarity is the measure to use for anything else.
create or replace macro task14_scores(answers) as table
with answered as materialized (from query_table(answers) where synset_id is not null),

involved as (select gold_id as synset_id from answered union select synset_id from answered),

real_ancestors as materialized (
    select synset_id, ancestor_id, distance from hypernym_closure semi join involved using (synset_id)
    union all
    select synset_id, synset_id, 0 from involved
),

ancestors as materialized (
    select real_ancestors.*, name, min_depth, max_depth
    from real_ancestors
    join synsets on id = ancestor_id
    join synset_depths on synset_depths.synset_id = ancestor_id
    union all
    select synset_id, '*ROOT*', max(distance) + 1, '*ROOT*', 0, 0
    from real_ancestors
    where synset_id in (select id from synsets where pos = 'v')
    group by synset_id
),

common as materialized (
    select
        item, ancestor_id, gold.name, gold.min_depth, gold.max_depth,
        gold.distance as from_gold, given.distance as from_answer
    from answered
    join ancestors as gold on gold.synset_id = gold_id
    join ancestors as given using (ancestor_id)
    where given.synset_id = answered.synset_id
),

subsumers as (
    select distinct on (item) item, ancestor_id as subsumer_id, max_depth + 1 as depth
    from common
    order by item, min_depth desc, name
),

-- The shortest way to the subsumer may pass above it and come back down.
distances as (
    select item, depth, min(from_gold + descent) + min(from_answer + descent) as apart
    from subsumers
    join common using (item)
    join (
        select synset_id as subsumer_id, ancestor_id, distance as descent from hypernym_closure
        union all
        select distinct ancestor_id, ancestor_id, 0 from common
    ) using (subsumer_id, ancestor_id)
    group by item, depth
),

sharing_a_lemma as (
    select distinct item, true as lemma_match
    from answered
    join senses as gold on gold.synset_id = gold_id
    join senses as given on given.synset_id = answered.synset_id and given.lemma = gold.lemma
)

select
    item,
    coalesce(2 * depth / (apart + 2 * depth + (operation <> gold_operation)::int), 0) as wu_palmer,
    coalesce(lemma_match, false) as lemma_match
from answered
left join distances using (item)
left join sharing_a_lemma using (item);
