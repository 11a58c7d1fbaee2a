-- Rewrites the accepted rows that a change affects. No ingested row is ever altered. The table
-- `changed` holds the changed senses, both before and after the change. Sense numbers and positions
-- follow the order of acceptance.

-- The affected synsets: those of the changed senses, their descendants, and those that share an
-- accepted word with a changed sense, whose sense numbers may shift.
create temp table reached as
with recursive moved (synset_id) as (
    select synset_id from changed where operation = 'attach'
    union
    select child.synset_id
    from entry_links('acceptance_entries') as child join moved on target_id = moved.synset_id
)
from moved
union select synset_id from changed
union select synset_id from senses semi join entry_words('changed') using (form, pos)
where origin = 'accepted';

-- The synsets at either end of a link that may have changed.
create temp table relinked as
select distinct unnest([synset_id, target_id]) as id from entry_links('changed');

-- The accepted senses needed to renumber words and links: those that share a word with a synset in
-- `reached`, and those with a link to or from a synset in `relinked`.
create temp table related as
with words as not materialized (from entry_words('acceptance_entries')),
wanted as (
    select serial from words
    where form in (select form from words semi join reached using (synset_id))
    union all
    select serial from entry_links('acceptance_entries')
    where synset_id in (from relinked) or target_id in (from relinked)
)
from current_entries('wanted');

create temp table reached_senses as from related semi join reached using (synset_id);

delete from synsets where origin = 'accepted' and id in (from reached);
delete from senses where origin = 'accepted' and synset_id in (from reached);
delete from examples where origin = 'accepted' and synset_id in (from reached);
delete from relations where origin = 'accepted' and source_id in (from relinked);

-- A word that its synset has already is not added again.
create temp table new_words as
with words as materialized (from entry_words('related')),
ingested as materialized (from senses semi join words using (form) where origin <> 'accepted'),
distinct_words as (
    select distinct on (form, synset_id) *, operation = 'attach' and place = 1 as is_label
    from words anti join ingested using (form, synset_id)
    order by operation = 'merge', first_accepted, place
),
earlier as (
    select form, pos, max(sense_number) as last, bool_or(position = 1) as has_label
    from ingested group by all
)
select
    *,
    ifnull(last, 0) + row_number() over (partition by form, pos order by first_accepted) as number,
    has_label is not true
        and row_number() over (partition by form, is_label order by first_accepted) = 1 as is_first
from distinct_words
left join earlier using (form, pos)
qualify synset_id in (from reached);

-- A synset takes its parent's category. The walk goes down from parents that exist, so it leaves
-- out any synset that is on a cycle or whose parent is gone.
insert into synsets by name
with recursive attached as materialized (from new_words where is_label),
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
    id, pos, category, ifnull(definition, '') as definition, 'accepted' as origin,
    case
        when exists (from wordnet where taxonomy_format is null)
            then printf('%s.%s.%02d', replace(form, ' ', '_'), pos, number)
        when is_first then term
        else term || ' [' || id || ']'
    end as name,
    concat_ws(
        '; ', definition, '"' || nullif(array_to_string(examples, '"; "'), '') || '"'
    ) as gloss
from attached join categories on id = synset_id
order by first_accepted;

-- WordNet's sense keys have a lex_id of at most 15, so new keys start at 16 and cannot collide with
-- them. The key of a satellite adjective ends in its head word.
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
    lemma, form, new_words.pos, synset_id, number as sense_number,
    ifnull(last_position, 0) + row_number() over (
        partition by synset_id order by operation = 'merge', first_accepted, place
    ) as position,
    0 as tag_count, 'accepted' as origin
from new_words
join synsets on id = synset_id
left join ingested using (synset_id)
order by first_accepted;

insert into examples (synset_id, position, example, origin)
with ingested as materialized (from examples semi join reached using (synset_id)),
given as (
    select distinct on (synset_id, example) *
    from (
        select
            synset_id, unnest(examples) as example,
            (operation = 'merge', first_accepted, generate_subscripts(examples, 1)) as place
        from reached_senses
    )
    anti join ingested using (synset_id, example)
    order by place
)
select
    synset_id, ifnull(last, 0) + row_number() over (partition by synset_id order by place),
    example, 'accepted'
from given
left join (select synset_id, max(position) as last from ingested group by all) using (synset_id);

-- An accepted synset's links to its parents are numbered before the inverse links to its children.
insert into relations (source_id, relation, target_id, position, origin)
with links as materialized (from entry_links('related')),
both_ways as (
    select synset_id as id, link, target_id, false as is_inverse, first_accepted, place
    from links
    union all
    select target_id, inverse, synset_id, true, first_accepted, place from links
),
ingested as (
    select source_id as id, max(position) as last
    from relations where source_id in (from relinked)
    group by all
)
select
    id, link, target_id,
    ifnull(last, 0) + row_number() over (partition by id order by is_inverse, first_accepted, place),
    'accepted'
from both_ways
semi join relinked using (id)
left join ingested using (id);
