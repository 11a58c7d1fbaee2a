-- One row is a synset and the text that stands for it in the default space.
create or replace view synset_texts as
select
    id as synset_id,
    replace(synsets.pos, 's', 'a') as pos,
    concat(string_agg(lemma, ', ' order by position) || ': ', definition) as text
from synsets
left join senses on senses.synset_id = id and position <= 4
group by id, synsets.pos, definition;

comment on view synset_texts is 'A synset and the text that stands for it in the default space';
comment on column synset_texts.synset_id is 'The synset';
comment on column synset_texts.pos is 'n, v, a (satellites included) or r';
comment on column synset_texts.text is 'Its first four lemmas and its definition';
