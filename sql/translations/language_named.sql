-- The language of the store that a code names. Null names the wordnet's own.
create or replace macro language_named(language_code) as (
    select case
        when count(*) = 0 then error('The store has no language ' || language_code || ': see language_codes')
        else min(known.lang)
    end
    from language_codes as known where known.code = lower(coalesce(language_code, own_language()))
);
