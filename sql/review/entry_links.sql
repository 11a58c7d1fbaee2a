-- One row is a link from the new synset of an entry in the named table: to each parent, and then to
-- its domain. Adjectives and adverbs have no hierarchy in WordNet, so they get 'similar' links.
create or replace macro entry_links(entry_table) as table
select
    * exclude (target_id, relation, linked_id), linked_id as target_id,
    case
        when place > len(other_parents) + 1 then 'domain_topic'
        when pos in ('n', 'v') then relation
        else 'similar'
    end as link,
    replace(replace(link, 'hypernym', 'hyponym'), 'domain', 'has_domain') as inverse
from (
    select
        *, unnest([target_id] || other_parents || [domain_id]) as linked_id,
        unnest(range(1, len(other_parents) + 3)) as place
    from query_table(entry_table)
    where operation = 'attach'
)
where linked_id is not null;

comment on macro table entry_links is 'Internal: the links of accepted entries';
