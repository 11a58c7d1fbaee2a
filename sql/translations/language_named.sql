-- The language of the store that a code names. Null names the wordnet's own.
create or replace macro language_named(language_code) as (
    with asked as (select lower(coalesce(language_code, own_language())) as code)
    select coalesce(
        min(lang), error('The store has no language ' || min(code) || ': see language_codes')
    )
    from asked
    left join language_codes using (code)
);
