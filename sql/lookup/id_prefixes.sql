-- One row is a prefix that may stand before this wordnet's ids. Any other names another wordnet or
-- version, where the same offset is an unrelated synset.
create or replace view id_prefixes as
select unnest(
    ['lexstore', lower(lexicon_id)] || case
        when has_wn30_offsets
            then ['wn', 'wn30', 'wn3.0', 'wn-30', 'pwn', 'pwn30', 'pwn-30', 'pwn-3.0', 'eng-30']
                || ['omw-en']
        when name = 'WordNet' and version = '3.1' and lexicon_id is null
            then ['wn31', 'wn3.1', 'wn-31', 'pwn31', 'pwn-31', 'pwn-3.1', 'eng-31', 'omw-en31']
        else []
    end
) as prefix
from wordnet;

comment on view id_prefixes is 'A prefix that may stand before this wordnet''s ids';
comment on column id_prefixes.prefix is 'As in wn30, without the hyphen or colon after it';
