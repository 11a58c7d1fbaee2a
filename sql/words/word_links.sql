-- One row is a row of the table, which has a sense's synset_id and base, and a word that the sense
-- leads to: a 'synonym', an 'antonym', or a form of another part of speech that is 'derived'.
-- `place` orders a sense's words: synonyms as in the synset, and the others commonest first.
create or replace macro word_links(sense_table) as table
with link_starts as materialized (
    select distinct synset_id as source_id, base, sense_key as source_key, senses.pos as source_pos
    from (select synset_id, base from query_table(sense_table))
    join senses using (synset_id)
    where form = base
),

sense_links as (
    select
        source_id, source_key, target_id, target_key,
        case when relation = 'antonym' then relation else 'derived' end as relation
    from sense_relations
    where relation in ('antonym', 'derivation', 'pertainym', 'participle')
    union all
    -- These relations are stored in one direction only (quickly to quick), so add the reverse.
    select target_id, target_key, source_id, source_key, 'derived'
    from sense_relations
    where relation in ('pertainym', 'participle')
)

select source_id, base, 'synonym' as relation, lemma, pos, position as place
from link_starts
join senses on synset_id = source_id and form <> base
union all
select source_id, base, relation, lemma, pos, -tag_count
from link_starts
join sense_links using (source_id, source_key)
join senses on synset_id = target_id and sense_key = coalesce(target_key, sense_key)
where relation = 'antonym' or pos <> source_pos;
