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

-- A word's barest spelling counts only if the lexicon does not have it with the marks as typed.
tried_spellings as materialized (
    select *, foreign_spelling(word) as form, 1 as attempt from tagged_words
    union all
    select *, barest_spelling(foreign_spelling(word)) as form, 2
    from tagged_words
    where regexp_matches(word::text, '[^\x00-\x7F]') and form <> foreign_spelling(word)
),

-- Given a union of the two views, DuckDB would build every spelling's row before it joined any.
spelled as (
    select word, tried.lang, attempt, found.* exclude (lang, form)
    from tried_spellings as tried
    join translated_spellings as found on found.lang = tag and found.form = tried.form
    union all
    select word, tried.lang, attempt, found.* exclude (lang, form, is_respelled, position)
    from tried_spellings as tried
    join concept_spellings as found on found.lang = tag and found.form = tried.form
),

matched as (
    select * exclude (attempt) from spelled
    qualify attempt = min(attempt) over (partition by word, lang)
),

translated as (select distinct on (word, lang, synset_id) * from matched order by preference)

select
    * exclude (preference),
    row_number() over (partition by word, lang order by preference)::integer as rank
from translated
union all by name
select lang, found.* exclude (base)
from tagged_words join lookup_words('own_words') as found using (word)
where tag = own_language() or match = 'id';

comment on macro table lookup_words_in is 'The senses of each `word` and `lang` of the named table';
