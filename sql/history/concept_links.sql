-- One row is a link from a concept whose record is in the named table: to each parent, and then to
-- its domain. Adjectives and adverbs have no hierarchy in WordNet, so they get 'similar' links.
create or replace macro concept_links(record_table) as table
select
    *,
    case
        when place > len(parents) then 'domain_topic'
        when pos in ('a', 'r') then 'similar'
        when list_contains(classes, target_id) then 'instance_hypernym'
        else 'hypernym'
    end as relation,
    replace(replace(relation, 'hypernym', 'hyponym'), 'domain', 'has_domain') as inverse
from (
    select
        *,
        unnest(parents || [domain_id]) as target_id,
        generate_subscripts(parents || [domain_id], 1) as place
    from query_table(record_table)
)
where target_id is not null;

comment on macro table concept_links is 'Internal: the links that the records of concepts state';
