-- One row is a value of the table's `word` column that is the id or the label of an obsolete
-- concept, and a sentence that says so. A label that a live concept has is left out.
create or replace macro obsolete_notes(word_table) as table
with named as (
    select distinct word, id, label, replaced_by
    from query_table(word_table) join obsolete_concepts on id = trim(word::text)
    union
    select word, id, label, replaced_by
    from query_table(word_table) join obsolete_concepts on word_form(label) = word_form(word::text)
    where word_form(label) not in (select form from senses where position = 1)
),

heirs as (
    select id, string_agg(ifnull(name, heir_id), ' and ' order by heir_id) as heir_names
    from (select distinct id, unnest(replaced_by) as heir_id from named)
    left join former_ids on former_id = heir_id
    left join (select id as live_id, name from synsets) on live_id = ifnull(synset_id, heir_id)
    group by id
)

select distinct on (word)
    word,
    format(
        '{} is obsolete, and {} replaces it',
        if(label <> id, label || ' (' || id || ')', id), ifnull(heir_names, 'nothing')
    ) as note
from named
left join heirs using (id)
order by word, id;

comment on macro table obsolete_notes is 'Internal: what to say of each word that names an obsolete concept';
