-- One row is a distinct row of the table's columns word1, lang1, word2 and lang2, with the pair of
-- senses that scores best by the named measure, as in word_similarities.
create or replace macro word_similarities_in(word_pair_table, measure) as table
with word_pairs as materialized (
    select distinct word1, lang1, word2, lang2 from query_table(word_pair_table)
),

paired_words as materialized (
    select word1 as word, lang1 as lang from word_pairs union select word2, lang2 from word_pairs
),

meanings as materialized (from lookup_words_in('paired_words')),

sense_pairs as (
    select
        word_pairs.*, first.synset_id as id_a, second.synset_id as id_b,
        first.rank as rank_a, second.rank as rank_b
    from word_pairs
    join meanings as first on first.word = word1 and first.lang is not distinct from lang1
    join meanings as second on second.word = word2 and second.lang is not distinct from lang2
    where first.pos = second.pos or 'id' in (first.match, second.match)
)

select
    word1, lang1, word2, lang2, score,
    id_a as synset_id1, name_a as name1, id_b as synset_id2, name_b as name2
from synset_similarities('sense_pairs', measure)
qualify row_number() over (
    partition by word1, lang1, word2, lang2 order by score desc, rank_a, rank_b
) = 1;

comment on macro table word_similarities_in is
    'The best pair of senses, by a measure, for each word1, lang1, word2 and lang2 of the named table';
