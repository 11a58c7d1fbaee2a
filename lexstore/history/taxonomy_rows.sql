-- Replaces the rows of the concepts in `rewritten`. `neighbours` has their records, and those of
-- their children and of the concepts that share a word with them. A row is 'accepted' if the
-- release does not state it.

create or replace temp table live_concepts as
select
    neighbours.*,
    neighbours.id in (from rewritten) as is_rewritten,
    released.id is not null as is_released,
    [released.label] || released.synonyms as released_words,
    released.examples as released_examples,
    released.parents as released_parents
from neighbours
left join release_concepts as released using (id)
where not neighbours.is_obsolete;

create or replace temp macro origin_of(is_stated) as if(is_stated, 'wordnet', 'accepted');

delete from senses where synset_id in (from rewritten);
delete from examples where synset_id in (from rewritten);
delete from relations
where source_id in (from rewritten)
    and (origin = 'accepted' or regexp_matches(relation, '^(instance_)?(hypernym|hyponym)$'));

-- People read and type the name, so it is just the label wherever the label is unique.
create or replace temp table new_synsets as
select
    id, 'n' as pos, definition, gloss_of(definition, examples) as gloss,
    case
        when count(*) over (partition by label) = 1 then label
        when id = label or ends_with(id, ' > ' || label) then id
        else label || ' [' || id || ']'
    end as name,
    origin_of(is_released) as origin
from live_concepts
qualify is_rewritten;

-- A synset that stays is updated in place, as a user's table may have a foreign key to it.
delete from synsets where id in (from rewritten except select id from new_synsets);
delete from relations where target_id in (from rewritten except select id from new_synsets);
delete from relations where source_id in (from rewritten except select id from new_synsets);
update synsets
set name = new.name, definition = new.definition, gloss = new.gloss, origin = new.origin
from new_synsets as new
where synsets.id = new.id
    and (synsets.name, synsets.gloss, synsets.definition, synsets.origin)
        <> (new.name, new.gloss, new.definition, new.origin);
insert into synsets by name from new_synsets anti join synsets using (id) order by id;

-- Among a word's senses, the concepts that have the word as their preferred label come first.
insert into senses by name
with labels as (
    select
        id as synset_id, number, is_rewritten, released_words,
        generate_subscripts([label] || synonyms, 1) as place, unnest([label] || synonyms) as lemma
    from live_concepts
),
words as (
    select
        synset_id, number, is_rewritten, word_form(lemma) as form,
        min(place) as place, arg_min(lemma, place) as lemma,
        bool_or(list_contains(released_words, lemma)) as is_stated
    from labels
    where lemma <> ''
    group by all
)
select
    lemma, form, 'n' as pos, synset_id, 0 as tag_count, origin_of(is_stated) as origin,
    row_number() over (partition by form order by place > 1, number) as sense_number,
    row_number() over (partition by synset_id order by place) as position,
    printf('%s%%1:00:%02d::', replace(form, ' ', '_'), sense_number - 1) as sense_key
from words
qualify is_rewritten
order by form, sense_number;

insert into examples (synset_id, position, example, origin)
select id, position, example, origin_of(list_contains(released_examples, example))
from (
    select *, generate_subscripts(examples, 1) as position, unnest(examples) as example
    from live_concepts
    where is_rewritten
);

insert into relations (source_id, relation, target_id, origin, position)
with links as materialized (
    select *, origin_of(list_contains(released_parents, target_id)) as origin
    from concept_links('live_concepts')
    where relation <> 'domain_topic' or target_id in (select id from synsets)
),
both_ways as (
    select id as source_id, relation, target_id, origin, false as is_inverse, place from links
    union all
    select target_id, inverse, id, origin, true, number from links
)
select
    source_id, relation, target_id, origin,
    row_number() over (partition by source_id order by is_inverse, place, relation) as position
from both_ways
where source_id in (from rewritten)
order by source_id, position;
