-- One row is a distinct pair of the table's columns word1 and word2, with the pair of their senses
-- that scores best by the named measure; of equal pairs, the one with the earlier senses. A word
-- may also be an id in any spelling. Words with no comparable senses have no row.
create or replace macro word_similarities(word_pair_table, measure) as table
with word_pairs as materialized (select distinct word1, word2 from query_table(word_pair_table)),

paired_words as materialized (select distinct unnest([word1, word2]) as word from word_pairs),

named_synsets as materialized (from resolve_ids('paired_words')),

meanings as materialized (
    select word, synset_id, pos, preference
    from spelling_matches('paired_words') anti join named_synsets using (word)
    union all
    select word, synset_id, null, '' from named_synsets
),

sense_pairs as (
    select
        word1, word2, first.synset_id as id_a, second.synset_id as id_b,
        first.preference as preference_a, second.preference as preference_b
    from word_pairs
    join meanings as first on first.word = word1
    join meanings as second on second.word = word2
    where (first.pos <> second.pos) is not true
)

select
    word1, word2, score, id_a as synset_id1, name_a as name1, id_b as synset_id2, name_b as name2
from synset_similarities('sense_pairs', measure)
qualify row_number() over (
    partition by word1, word2 order by score desc, preference_a, preference_b
) = 1;

comment on macro table word_similarities is
    'The best pair of senses, by a measure, for each word1 and word2 of the named table';
