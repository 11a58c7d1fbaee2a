-- One row is one of the k other synsets that lie nearest to a synset in the default space.
create or replace macro nearest_synsets(target_id, k) as table
with asked as materialized (from synset_named(target_id))

select
    other.synset_id,
    array_cosine_similarity(other.vector::float[384], target.direction) as cosine
from synset_vectors as other
join (
    select own.synset_id, own.vector::float[384] as direction
    from asked
    join synset_vectors as own on own.synset_id = named_synset_id
) as target on target.synset_id <> other.synset_id
union all
-- This adds no row. It checks the id, and then that no synset which might be nearer is left out.
select null, null
from asked
where case
    when named_synset_id is null then false
    when (select count(*) from synset_vectors) >= (select count(*) from synsets) then false
    else error('Some synsets have no vector yet. Run `lexstore encode`.')
end
order by cosine desc, synset_id
limit k;

comment on macro table nearest_synsets is 'The k other synsets that lie nearest to a synset';
