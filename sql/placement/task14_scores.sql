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
        item, ancestor_id, gold.max_depth + 1 as depth,
        gold.distance as from_gold, given.distance as from_answer,
        first(ancestor_id) over (partition by item order by gold.min_depth desc, gold.name)
            as subsumer_id
    from answered
    join ancestors as gold on gold.synset_id = gold_id
    join ancestors as given using (ancestor_id)
    where given.synset_id = answered.synset_id
),

-- The shortest way to the subsumer may pass above it and come back down.
distances as (
    select
        item,
        max(depth) filter (ancestor_id = subsumer_id) as depth,
        min(from_gold + descent) + min(from_answer + descent) as apart
    from common
    join (
        select synset_id as subsumer_id, ancestor_id, distance as descent from hypernym_closure
        union all
        select distinct subsumer_id, subsumer_id, 0 from common
    ) using (subsumer_id, ancestor_id)
    group by item
)

select
    item,
    coalesce(2 * depth / (apart + 2 * depth + (operation <> gold_operation)::int), 0) as wu_palmer,
    exists (
        from senses as gold
        join senses as given using (lemma)
        where gold.synset_id = gold_id and given.synset_id = answered.synset_id
    ) as lemma_match
from answered
left join distances using (item);
