-- One row is a code, in lower case, and the language of the store that it names. A bare code such
-- as pt also names a regional variant such as pt-BR, unless the store has plain pt too.
create or replace view language_codes as
with languages as (
    select lang, nltk_code from translation_lexicons where split_part(lang, '-', 1) <> own_language()
    union all
    select distinct lang, null from concept_translations
    union all
    select own_language(), case own_language() when 'en' then 'eng' end
)
select code, min(lang) as lang
from (select lang, unnest([lower(lang), split_part(lang, '-', 1), nltk_code]) as code from languages)
where code is not null
group by code;

comment on view language_codes is 'A code that names one of the store''s languages';
comment on column language_codes.code is 'In lower case, as in es or spa';
comment on column language_codes.lang is 'The language in BCP 47';
