-- One row is an id that no synset has any more, and the one synset that has replaced it, perhaps
-- in several steps.
create or replace view former_ids as
with recursive steps as materialized (
    select id, replaced_by[1] as next_id from obsolete_concepts where len(replaced_by) = 1
    union all
    select id, replaced_by from retired_ids anti join synsets using (id) where replaced_by <> id
),
chains (former_id, synset_id) as (
    from steps
    union
    select former_id, next_id from chains join steps on id = synset_id
)
select former_id, synset_id from chains join synsets on id = synset_id;

comment on view former_ids is 'An id that was replaced, and the synset that stands for it now';
comment on column former_ids.former_id is 'The id of a merged or obsolete concept, or one that a release changed';
comment on column former_ids.synset_id is 'The synset that replaces it';
