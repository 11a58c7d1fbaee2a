-- One row is an id that a user gave a sense, and the sense's synset. An id that could be taken for
-- a word or for another synset is left out. Version 0.1.0 let senses share an id, in which case the
-- first one accepted keeps it.
create or replace view own_ids as
with given as materialized (
    select own_id, synset_id, acceptance_id from acceptance_entries
    qualify acceptance_id = max(acceptance_id) over (partition by serial) and operation <> 'withdraw'
        and own_id is not null
    union all
    -- A WN-LMF export holds them in these attributes.
    select value, synset_id, 0 from wordnet_details
    where (element = 'Synset' and attribute = 'dc:identifier')
        or (element = 'Sense' and attribute = 'dc:relation')
),

-- Joining from the few given ids spares every lookup a pass over all the synsets and spellings.
taken as (
    select own_id from given join synsets on id = own_id
    union all
    select own_id from given join sense_spellings on spelling = plain_spelling(own_id)
)

select own_id, arg_min(synset_id, acceptance_id) as synset_id
from given
join synsets on id = synset_id
where regexp_matches(own_id, '\PL') and own_id not in (from taken)
group by own_id;

comment on view own_ids is 'An id that a user gave an accepted sense, by which lookup finds it';
comment on column own_ids.own_id is 'The id, as it was written';
comment on column own_ids.synset_id is 'The synset that the sense is in';
