-- One row is a labelled triple of a run and a category of its attribute. The categories are those
-- that evaluate was given, or else the lexicographer class of each attribute's commonest sense.
create or replace view triple_categories as
with labelled as not materialized (from attribute_decisions where label is not null),

attribute_words as (select distinct attribute as word from labelled),

classes as (
    select distinct on (word) word as attribute, category
    from word_senses('attribute_words')
    join synsets on id = synset_id
    order by match, tag_count desc, preference
)

select run_id, item, coalesce(
    if(run_id in (select run_id from attribute_categories), listed.category, classes.category),
    'uncategorised'
) as category
from labelled
left join attribute_categories as listed using (run_id, attribute)
left join classes using (attribute);

comment on view triple_categories is 'Internal: the categories of each labelled triple';
