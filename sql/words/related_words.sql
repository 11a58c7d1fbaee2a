-- One row is a distinct value of the table's `word` column and a word of one part of speech that
-- is its 'synonym', its 'antonym' or 'derived' from it. Those of its first senses rank first.
create or replace macro related_words(word_table) as table
with own_senses as materialized (from lookup_words(word_table))

select
    word, relation, links.lemma, links.pos,
    row_number() over (
        partition by word, relation
        order by min({'sense': own_senses.rank, 'place': place}), links.lemma, links.pos
    )::integer as rank
from own_senses
join word_links('own_senses') as links
    on source_id = own_senses.synset_id and links.base = own_senses.base
group by word, relation, links.lemma, links.pos;

comment on macro table related_words is
    'The synonyms, antonyms and derived forms of each word in the named table''s `word` column';
