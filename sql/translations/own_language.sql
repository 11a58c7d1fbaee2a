-- The language of the store's wordnet, without a region or script. Only WN-LMF states one.
create or replace macro own_language() as (
    select lower(split_part(coalesce(min(value), 'en'), '-', 1))
    from wordnet_details where element = 'Lexicon' and attribute = 'language'
);
