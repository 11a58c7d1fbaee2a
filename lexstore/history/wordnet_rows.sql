-- Rewrites a wordnet's rows after the records of the concepts in `touched` changed from those in
-- `earlier_concepts`. What a record has beyond the ingested rows is added as 'accepted'. An ingested
-- row that a record contradicts is edited, and its original is kept for undoing.

-- The touched synsets, the accepted ones below them, whose category may follow, and those that
-- share an accepted word with them, whose sense numbers may shift.
create or replace temp table rewritten as
with forms as (
    select word_form(unnest([label] || synonyms)) as form
    from (from earlier_concepts union all from changed_concepts semi join touched using (id))
)
from touched
union select id from changed_concepts
where id in (select synset_id from hypernym_closure where ancestor_id in (from touched))
union select synset_id from senses semi join forms using (form) where origin = 'accepted';

create or replace temp table records as from changed_concepts semi join rewritten using (id);

-- The synsets at either end of a link that may have changed.
create or replace temp table relinked as
with now as (from records semi join touched using (id))
select id from touched
union select target_id from concept_links('earlier_concepts')
union select target_id from concept_links('now')
union select parent_id from hypernyms where synset_id in (from touched)
union select target_id from removed_relations where source_id in (from touched);

-- First, go back to the ingested rows.

update senses set position = position_before_relabel(position, label_position)
from (from original_synsets semi join rewritten using (id))
where synset_id = id and label_position > 1;

update synsets set name = original.name, definition = original.definition, gloss = original.gloss
from (from original_synsets semi join rewritten using (id)) as original
where synsets.id = original.id;

delete from original_synsets where id in (from rewritten);
delete from synsets where origin = 'accepted' and id in (from rewritten);
delete from senses where origin = 'accepted' and synset_id in (from rewritten);
delete from examples where origin = 'accepted' and synset_id in (from rewritten);
delete from relations where origin = 'accepted' and source_id in (from relinked);

-- Then add what the records have beyond them. A word's accepted senses are numbered after its
-- ingested ones, in the order in which they were logged.

create or replace temp table new_words as
with own_words as materialized (
    select
        id as synset_id, pos, generate_subscripts([label] || synonyms, 1) as place,
        unnest([label] || synonyms) as lemma, word_form(unnest([label] || synonyms)) as form
    from records
),
others as materialized (from senses semi join own_words using (form)),
logged as (
    select synset_id, word_form(new_value) as form, min(change_id) as logged_at
    from change_log
    where status = 'applied' and kind in ('add', 'relabel', 'add synonym')
        and word_form(new_value) in (select form from own_words)
    group by all
),
accepted as (
    select synset_id, pos, form, lemma, place from own_words anti join others using (form, synset_id)
    union all by name
    select synset_id, pos, form from others where origin = 'accepted'
),
ingested as (
    select form, pos, max(sense_number) as last from others where origin <> 'accepted' group by all
)
select
    *, ifnull(last, 0) + row_number() over (partition by form, pos order by logged_at) as number
from accepted
join logged using (synset_id, form)
left join ingested using (form, pos)
qualify place is not null;

-- A new synset takes its first parent's category. The walk goes down from parents that exist.
insert into synsets by name
with recursive added as materialized (
    select *, parents[1] as parent_id from records anti join synsets using (id)
),
parents as materialized (select id, category from synsets where id in (select parent_id from added)),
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
    select added.id, category from added join categories on categories.id = parent_id
)
select
    id, added.pos, category, definition, gloss_of(definition, examples) as gloss,
    printf('%s.%s.%02d', replace(form, ' ', '_'), added.pos, new_words.number) as name,
    'accepted' as origin
from added
join new_words on synset_id = id and place = 1
left join categories using (id)
order by added.number;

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
    ifnull(last_position, 0) + row_number() over (partition by synset_id order by place) as position,
    0 as tag_count, 'accepted' as origin
from new_words
join synsets on id = synset_id
left join ingested using (synset_id)
order by logged_at;

insert into examples (synset_id, position, example, origin)
with ingested as materialized (from examples where synset_id in (from rewritten)),
given as (
    select id as synset_id, generate_subscripts(examples, 1) as place, unnest(examples) as example
    from records
)
select
    synset_id, ifnull(last, 0) + row_number() over (partition by synset_id order by place),
    example, 'accepted'
from given
anti join ingested using (synset_id, example)
left join (select synset_id, max(position) as last from ingested group by all) using (synset_id);

-- Links: an ingested one is set aside while its lower synset's record lacks it.

create or replace temp table links as
with linked as (
    from changed_concepts
    where id in (from relinked)
        or id in (
            select id from (select id, unnest(parents || [domain_id]) as other from changed_concepts)
            where other in (from relinked)
        )
),
upward as materialized (from concept_links('linked'))
select id as source_id, relation, target_id, false as is_inverse, number, place from upward
union all
select target_id, inverse, id, true, number, place from upward;

insert into relations by name from removed_relations where source_id in (from relinked);
delete from removed_relations where source_id in (from relinked);

insert into removed_relations
select source_id, relation, target_id, position
from relations anti join links using (source_id, relation, target_id)
where source_id in (from relinked)
    and regexp_matches(relation, '^(instance_)?(hypernym|hyponym)$')
    and if(relation like '%hypernym', source_id, target_id) in (select id from changed_concepts);

delete from relations using removed_relations as removed
where relations.source_id = removed.source_id
    and relations.relation = removed.relation
    and relations.target_id = removed.target_id;

insert into relations (source_id, relation, target_id, position, origin)
with ingested as materialized (from relations where source_id in (from relinked))
select
    source_id, relation, target_id,
    ifnull(last, 0) + row_number() over (partition by source_id order by is_inverse, number, place),
    'accepted'
from links
anti join ingested using (source_id, relation, target_id)
left join (select source_id, max(position) as last from ingested group by all) using (source_id)
where source_id in (from relinked);
