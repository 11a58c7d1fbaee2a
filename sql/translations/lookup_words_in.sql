-- One row is a distinct pair of the table's columns word and lang, and one of that word's senses.
-- An id names its synset in any language.
create or replace macro lookup_words_in(word_and_language_table) as table
with tags as materialized (
    select lang, language_named(asked.lang) as tag
    from (select distinct lang from query_table(word_and_language_table)) as asked
),

tagged_words as materialized (
    select distinct word, tags.lang, tag
    from (from query_table(word_and_language_table)) as asked
    join tags on tags.lang is not distinct from asked.lang
),

own_words as materialized (
    select word from tagged_words where tag = own_language() or regexp_matches(word, '\d')
),

translated as (
    select distinct on (word, tagged_words.lang, synset_id)
        word, tagged_words.lang, found.* exclude (lang, form)
    from tagged_words
    join translated_spellings as found on found.lang = tag and form = foreign_spelling(word)
    order by preference
)

select
    * exclude (preference),
    row_number() over (partition by word, lang order by preference)::integer as rank
from translated
union all by name
select lang, found.* exclude (base)
from tagged_words join lookup_words('own_words') as found using (word)
where tag = own_language() or match = 'id';

comment on macro table lookup_words_in is 'The senses of each `word` and `lang` of the named table';
