-- Rewrites the accepted rows that a change reaches. The table `changed` holds the changed senses,
-- both as they were and as they are. Numbers and positions follow the order of acceptance.

-- The synsets of those senses, all below them, and those whose words may be numbered differently.
create temp table reached as
with recursive moved (synset_id) as (
    select synset_id from changed where operation = 'attach'
    union
    select serial || '-' || pos
    from acceptance_entries join moved on target_id = synset_id
    where operation = 'attach'
)
from moved
union select synset_id from changed
union select synset_id from senses semi join changed using (form, pos) where origin = 'accepted';

-- Their senses, and the others that these are numbered among: of the same word, or the same parent.
create temp table related as
with entries as not materialized (select *, replace(lower(term), '_', ' ') as form from acceptance_entries),
inside as (from entries where serial || '-' || pos in (from reached) or target_id in (from reached)),
wanted as (
    from entries
    where form in (select form from inside) or target_id in (select target_id from changed)
)
from current_entries('wanted');

delete from synsets where origin = 'accepted' and id in (from reached);
delete from senses where origin = 'accepted' and synset_id in (from reached);
delete from relations
using (
    select synset_id as child_id, target_id as parent_id
    from (from changed union all from related semi join changed using (target_id))
    where operation = 'attach'
)
where origin = 'accepted'
    and least(source_id, target_id) = least(child_id, parent_id)
    and greatest(source_id, target_id) = greatest(child_id, parent_id);

-- A word that its synset has already is not added again.
create temp table new_words as
with ingested as materialized (
    from senses semi join related using (form) where origin <> 'accepted'
),
distinct_words as (
    select distinct on (form, synset_id) *
    from related anti join ingested using (form, synset_id)
    order by operation = 'merge', first_accepted
)
select
    *,
    ifnull(last, 0) + row_number() over (partition by form, pos order by first_accepted) as number
from distinct_words
left join (select form, pos, max(sense_number) as last from ingested group by all) using (form, pos)
qualify synset_id in (from reached);

-- A synset takes its parent's category. The walk goes down from parents that exist, so it leaves
-- out any synset that is on a cycle or whose parent is gone.
insert into synsets by name
with recursive attached as materialized (from new_words where operation = 'attach'),
parents as materialized (select id, category from synsets semi join new_words on id = target_id),
-- noun.Tops is the category of person.n.01 itself. Its kinds are in noun.person.
kinds_of_tops as materialized (
    select source_id, target_id
    from relations join parents on id = source_id
    where category = 'noun.Tops' and relation = 'hyponym' and origin <> 'accepted'
),
below_tops as (
    select source_id as id, mode(category order by target_id) as category
    from synsets join kinds_of_tops on synsets.id = target_id
    where category <> 'noun.Tops'
    group by all
),
categories (id, category) as (
    select id, coalesce(below_tops.category, parents.category)
    from parents left join below_tops using (id)
    union all
    select synset_id, category from attached join categories on id = target_id
)
select
    id, printf('%s.%s.%02d', replace(form, ' ', '_'), pos, number) as name, pos, category,
    ifnull(definition, '') as definition, ifnull(definition, '') as gloss, 'accepted' as origin
from attached join categories on id = synset_id
order by first_accepted;

-- WordNet's sense keys have a lex_id of at most 15, so one above that is unique. The key of a
-- satellite adjective ends in its head word.
insert into senses by name
with ingested as (
    select synset_id, max(position) as last_position, min(sense_key) as first_key
    from senses semi join new_words using (synset_id)
    group by all
)
select
    printf(
        '%s%%%d:%02d:%d:%s',
        replace(form, ' ', '_'), instr('nvars', synsets.pos),
        ifnull(list_position({categories}, category) - 1, 0), 15 + number,
        if(synsets.pos = 's', regexp_extract(ifnull(first_key, ':'), '[^:]*:[^:]*$'), ':')
    ) as sense_key,
    term as lemma, form, new_words.pos, synset_id, number as sense_number,
    ifnull(last_position, 0) + row_number() over (
        partition by synset_id order by operation = 'merge', first_accepted
    ) as position,
    0 as tag_count, 'accepted' as origin
from new_words
join synsets on id = synset_id
left join ingested using (synset_id)
order by first_accepted;

-- WordNet has no hierarchy of adjectives or adverbs. An accepted parent's first link leads upward.
insert into relations (source_id, relation, target_id, position, origin)
with last_links as (
    select source_id as target_id, max(if(origin = 'accepted', 0, position)) as last_position
    from relations where source_id in (select target_id from changed)
    group by all
),
links as materialized (
    select
        synset_id, target_id, pos in ('n', 'v') as has_hierarchy, first_accepted,
        if(target_id in (select id from synsets where origin = 'accepted'), 1, ifnull(last_position, 0))
            + row_number() over (partition by target_id order by first_accepted) as place
    from related
    semi join changed using (target_id)
    left join last_links using (target_id)
    where operation = 'attach'
)
select synset_id, if(has_hierarchy, 'hypernym', 'similar'), target_id, 1, 'accepted' from links
union all
select target_id, if(has_hierarchy, 'hyponym', 'similar'), synset_id, place, 'accepted' from links;
