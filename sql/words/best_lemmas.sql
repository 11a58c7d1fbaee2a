-- One row is a distinct value of the table's `word` column and its likeliest lemma: the one that is
-- tagged most often, or else the first that lookup lists.
create or replace macro best_lemmas(word_table) as table
select distinct on (word) word, lemma
from lookup_words(word_table)
group by word, lemma
order by word, sum(tag_count) desc, min(rank);

comment on macro table best_lemmas is
    'The likeliest lemma of each word in the `word` column of the named table: word, lemma';
