-- One row is an interlingual id with its synset's tag count, which orders a translated word's senses.
create or replace view ili_frequencies as
select ili, min(replace(synsets.pos, 's', 'a')) as pos, sum(tag_count) as frequency
from synsets
left join (from senses where tag_count > 0) on synset_id = id
where ili is not null
group by ili;
