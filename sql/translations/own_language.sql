-- The language of the store's wordnet, without a region or script: the one that its WN-LMF file
-- states, or a taxonomy's working language.
create or replace macro own_language() as (
    select lower(split_part(coalesce(min(value), 'en'), '-', 1))
    from wordnet_details where element = 'Lexicon' and attribute = 'language'
);
