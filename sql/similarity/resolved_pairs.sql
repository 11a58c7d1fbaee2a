-- One row is a row of the table, whose columns id_a and id_b hold ids in any spelling, with the ids
-- as they are stored.
create or replace macro resolved_pairs(pair_table) as table
with spelled_pairs as (from query_table(pair_table)),

other_spellings as (
    select word
    from (select unnest([id_a, id_b]) as word from spelled_pairs)
    where not regexp_full_match(word, '\d{8}-[nvsr]')
),

resolved as materialized (from resolve_ids('other_spellings'))

select coalesce(a.synset_id, id_a) as id_a, coalesce(b.synset_id, id_b) as id_b
from spelled_pairs
left join resolved as a on a.word = id_a
left join resolved as b on b.word = id_b;
