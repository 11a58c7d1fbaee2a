-- One row is a synset of the table's `synset_id` column and a source: a synset whose words may
-- name its attributes. `link` says what the source is to it: itself ('own'), an 'ancestor', a
-- 'hyponym', or a 'part' or substance, its own or inherited. `distance` counts hypernym links.
create or replace macro attribute_sources(synset_table) as table
with described as materialized (from known_synsets(synset_table)),

lineage as materialized (
    select synset_id, synset_id as source_id, 'own' as link, 0 as distance from described
    union all
    select synset_id, ancestor_id, 'ancestor', distance
    from described
    join hypernym_closure using (synset_id)
)

from lineage
union all
select synset_id, target_id, 'part', min(distance)
from lineage
join relations using (source_id)
where relation in ('mero_part', 'mero_substance')
group by all
union all
select ancestor_id, below.synset_id, 'hyponym', distance
from hypernym_closure as below
join described on described.synset_id = ancestor_id
where distance <= 2;

comment on macro table attribute_sources is
    'The synsets that describe each synset in the `synset_id` column of the named table';
