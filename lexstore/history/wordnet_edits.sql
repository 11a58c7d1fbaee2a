-- Gives the ingested synsets in `records` the labels and definitions of their records. It runs after
-- wordnet_rows.sql. A synset keeps its old label as a later word, since sense keys, tag counts and
-- links between words rest on it.

create or replace temp table edited as
select distinct on (id)
    id, name, synsets.definition, gloss,
    position as label_position,
    printf('%s.%s.%02d', replace(form, ' ', '_'), senses.pos, sense_number) as new_name,
    records.definition as new_definition
from records
join synsets using (id)
join senses on synset_id = id and form = word_form(label)
where synsets.origin <> 'accepted'
order by id, lemma <> label, position;

delete from edited where label_position = 1 and new_definition = definition;

insert into original_synsets select id, name, definition, gloss, label_position from edited;

update senses set position = if(position = label_position, 1, position + 1)
from edited
where synset_id = id and position <= label_position;

update synsets set
    name = if(label_position > 1, new_name, edited.name),
    definition = new_definition,
    gloss = if(new_definition = edited.definition, edited.gloss, gloss_of(new_definition, examples))
from edited
left join (
    select synset_id as id, list(example order by position) as examples
    from examples
    where origin <> 'accepted' and synset_id in (select id from edited)
    group by all
) using (id)
where synsets.id = edited.id;
