-- One row is a distinct value of the table's `word` column and one of its senses. A value is a
-- word as people type it, or an id in any spelling.
create or replace macro lookup_words(word_table) as table
with distinct_words as materialized (select distinct word from query_table(word_table)),

by_word as materialized (
    select * exclude (preference), row_number() over (partition by word order by preference) as rank
    from word_senses('distinct_words')
),

by_id as (
    select distinct on (word)
        word, synset_id, lemma, pos, sense_number, tag_count, senses.form as base, 'id' as match, 1
    from resolve_ids('distinct_words') as named
    join senses using (synset_id)
    where senses.form = coalesce(named.form, senses.form) and word not in (select word from by_word)
    order by position
)

select * replace (rank::integer as rank) from (from by_word union all from by_id);

comment on macro table lookup_words is
    'The senses of each word or id in the `word` column of the named table';
