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
),

categorised as (
    select run_id, item, category
    from labelled
    semi join attribute_categories using (run_id)
    left join attribute_categories using (run_id, attribute)
    union all
    select run_id, item, category
    from labelled
    anti join attribute_categories using (run_id)
    left join classes using (attribute)
)

select run_id, item, coalesce(category, 'uncategorised') as category from categorised;

comment on view triple_categories is 'Internal: the categories of each labelled triple';
