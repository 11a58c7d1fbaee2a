-- One row is a synset's extended gloss under the profile in `settings`: its own gloss, then those
-- of its relations in the profile's order and, within a relation, in the wordnet's.
create or replace macro extended_glosses_under(settings) as table
with numbered as materialized (from gloss_numbers where exists (from query_table(settings))),

glosses as (select gloss_id as text_id, tokens from gloss_words join numbered using (synset_id)),

wanted as (
    select unnest(relations) as relation, generate_subscripts(relations, 1) as turn
    from query_table(settings)
),

parts as (
    select gloss_id, gloss_id as text_id, 0::bigint as place from numbered
    union all
    select source.gloss_id, target.gloss_id, min(turn * 1000000 + position)
    from synset_links
    join wanted using (relation)
    join numbered as source on source.synset_id = source_id
    join numbered as target on target.synset_id = target_id
    group by source.gloss_id, target.gloss_id, relation
),

extended as (
    select gloss_id, flatten(list(tokens order by place, text_id)) as words
    from parts
    join filtered_words('glosses', settings, 'wordnet') using (text_id)
    group by gloss_id
)

select gloss_id, synset_id, pos, as_units(words, unit, gloss_size) as tokens
from extended
join numbered using (gloss_id)
cross join (select unit, gloss_size from query_table(settings));
