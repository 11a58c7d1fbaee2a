-- Turns `concepts` into the store's wordnet tables. A concept's `number` is its place in the file,
-- and the first of its `labels` is the preferred one.

create view examples as
select id as synset_id, generate_subscripts(examples, 1) as position, unnest(examples) as example
from concepts;

-- People read and type the name, so it is just the label wherever the label is unique.
create view synsets as
select
    id, 'n' as pos, definition,
    case
        when count(*) over (partition by labels[1]) = 1 then labels[1]
        when id = labels[1] or ends_with(id, ' > ' || labels[1]) then id
        else labels[1] || ' [' || id || ']'
    end as name,
    concat_ws(
        '; ', nullif(definition, ''), '"' || nullif(array_to_string(examples, '"; "'), '') || '"'
    ) as gloss
from concepts
order by id;

-- Among a word's senses, the concepts that have the word as their preferred label come first.
create view senses as
with labels as (
    select id as synset_id, number, generate_subscripts(labels, 1) as place, unnest(labels) as lemma
    from concepts
),
words as (
    select synset_id, number, replace(lower(lemma), '_', ' ') as form,
        min(place) as place, arg_min(lemma, place) as lemma
    from labels
    where lemma <> ''
    group by all
)
select
    lemma, form, 'n' as pos, synset_id, 0 as tag_count,
    row_number() over (partition by form order by place > 1, number) as sense_number,
    row_number() over (partition by synset_id order by place) as position,
    replace(form, ' ', '_') || '%1:00:' || two_digits(sense_number - 1) || '::' as sense_key
from words
order by form, sense_number;

create view relations as
with stated as (
    select id, number, generate_subscripts(parents, 1) as place, unnest(parents) as parent
    from concepts
),
links as materialized (
    select id, parent.id as parent_id, number, min(place) as place,
        if(bool_or(parent.is_instance), 'instance_', '') as prefix
    from stated
    where parent.id in (select id from concepts)
    group by all
),
both_ways as (
    select id as source_id, prefix || 'hypernym' as relation, parent_id as target_id,
        false as is_downward, place
    from links
    union all
    select parent_id, prefix || 'hyponym', id, true, number from links
)
select
    source_id, relation, target_id,
    row_number() over (partition by source_id order by is_downward, place) as position
from both_ways
order by source_id, position;
