-- One row is a sense that is accepted now, and its place. It is left out once a release has it, and
-- while it waits or is obsolete. A new concept is shown as later edits have left it.
create or replace view accepted_senses as
with entries as (
    select entry.*, ifnull(former_ids.synset_id, entry.synset_id) as present_id
    from current_entries('acceptance_entries') as entry
    left join former_ids on former_id = entry.synset_id and operation = 'merge'
),

published_words as (
    select synset_id, new_value as term from change_log
    where kind = 'add synonym' and status = 'published'
)

select
    acceptance_id, source_run, sense_id,
    ifnull(label, term) as term,
    entries.pos,
    if(label is null, entries.definition, nullif(concept.definition, '')) as definition,
    operation,
    if(operation = 'merge', present_id, if(label is null, target_id, parents[1])) as target_id,
    present_id as synset_id,
    own_id,
    case
        when label is null then relation
        when len(classes) > 0 then 'instance_hypernym'
        else 'hypernym'
    end as relation,
    ifnull(parents[2:], other_parents) as other_parents,
    entries.synonyms, entries.examples, domain, entries.domain_id
from entries
anti join published_words
    on (published_words.synset_id, published_words.term) = (entries.synset_id, entries.term)
join synsets on synsets.id = present_id
left join changed_concepts as concept on concept.id = present_id and operation = 'attach'
where operation = 'merge' or origin = 'accepted'
order by acceptance_id, position;

comment on view accepted_senses is 'A sense that is accepted now, and its place';
comment on column accepted_senses.acceptance_id is 'The acceptance that gave it this place';
comment on column accepted_senses.source_run is 'The run that placed it, if any';
comment on column accepted_senses.sense_id is 'The input''s id for the sense';
comment on column accepted_senses.term is 'The headword';
comment on column accepted_senses.pos is 'n, v, a or r';
comment on column accepted_senses.definition is 'The definition, if there is one';
comment on column accepted_senses.operation is 'merge or attach';
comment on column accepted_senses.target_id is 'The synset it is merged into or attached under';
comment on column accepted_senses.synset_id is 'The synset it is in: a new one if it is attached';
comment on column accepted_senses.own_id is 'The input''s id, unless that only counts rows';
comment on column accepted_senses.relation is 'hypernym or instance_hypernym, if it is attached';
comment on column accepted_senses.other_parents is 'The synsets it is under beside the target';
comment on column accepted_senses.synonyms is 'Its other words';
comment on column accepted_senses.examples is 'Its examples';
comment on column accepted_senses.domain is 'Its subject field, as it was written';
comment on column accepted_senses.domain_id is 'The synset of that field, if it is linked to one';
