-- One row is a synset and the text that stands for it in the default space.
create or replace view synset_texts as
with first_lemmas as (
    select synset_id, string_agg(lemma, ', ' order by position) || ': ' as heading
    from senses
    where position <= 4
    group by synset_id
)

select id as synset_id, replace(pos, 's', 'a') as pos, concat(heading, definition) as text
from synsets
left join first_lemmas on first_lemmas.synset_id = id;

comment on view synset_texts is 'A synset and the text that stands for it in the default space';
comment on column synset_texts.synset_id is 'The synset';
comment on column synset_texts.pos is 'n, v, a (satellites included) or r';
comment on column synset_texts.text is 'Its first four lemmas and its definition';
