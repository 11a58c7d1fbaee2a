-- Finds what taxonomy_rows.sql must rewrite and read after the concepts in `touched` changed.

-- A concept's name and sense numbers depend on the concepts that share a word with it, and its
-- downward links on its children.
create or replace temp table rewritten as
with now as materialized (from current_concepts semi join touched using (id)),
forms as (
    select form from senses where synset_id in (from touched)
    union all
    select word_form(unnest([label] || synonyms)) from now
)
from touched
union select synset_id from senses semi join forms using (form)
union select unnest(parents || list_filter([domain_id], lambda id: id is not null)) from now
union select target_id from relations
where source_id in (from touched) and relation not in ('hyponym', 'instance_hyponym')
-- After a move made in SQL, only the downward link still names the old parent.
union select source_id from relations
where target_id in (from touched) and relation in ('hyponym', 'instance_hyponym');

create or replace temp view neighbours as
from current_concepts
where id in (
    from rewritten
    union all
    select synset_id from senses
    where form in (select form from senses where synset_id in (from rewritten))
    union all
    select target_id from relations where source_id in (from rewritten)
);
