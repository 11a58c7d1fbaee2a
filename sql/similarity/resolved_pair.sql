-- The one row has the stored forms, id_a and id_b, of two ids that are given in any spelling.
create or replace macro resolved_pair(spelling_a, spelling_b) as table
with spelled_pair (id_a, id_b) as (select spelling_a::text, spelling_b::text),

other_spellings as (
    select word
    from (select unnest([id_a, id_b]) as word from spelled_pair)
    where not regexp_full_match(word, '\d{8}-[nvsr]')
),

resolved as materialized (from resolve_ids('other_spellings'))

select coalesce(a.synset_id, id_a) as id_a, coalesce(b.synset_id, id_b) as id_b
from spelled_pair
left join resolved as a on a.word = id_a
left join resolved as b on b.word = id_b;
