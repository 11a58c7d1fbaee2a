-- One row is a way of turning glosses and definitions into the tokens that overlaps are counted
-- on: the four Duluth systems (Pedersen 2016), and the profiles that users saved.
create or replace view profiles as
with default_stoplist as (select list(word order by word) as words from stopwords),

presets (name, relations, has_stoplist, min_word_length, gloss_size, unit, compounds) as (
    values
    (
        'duluth1',
        ['hypernym', 'hyponym', 'derivation', 'mero_member', 'mero_substance', 'mero_part'],
        false, 5, 9, 'word', 'wordnet'
    ),
    ('duluth2', [], true, 2, null, 'word', 'wordnet'),
    ('duluth3', ['hypernym', 'hyponym'], false, 1, 250, 'trigram', 'none'),
    ('duluth4', ['hypernym', 'hyponym'], true, 2, null, 'word', 'wordnet')
)

select
    name, relations, if(has_stoplist, words, []) as stoplist, min_word_length, gloss_size, unit,
    compounds, false as expand_definition
from presets, default_stoplist
union all by name
from saved_profiles;

comment on view profiles is 'A way of turning glosses into tokens: a Duluth preset or a saved profile';
comment on column profiles.name is 'What the profile is called';
comment on column profiles.relations is 'Relations whose glosses extend a gloss, in order';
comment on column profiles.stoplist is 'Words that are left out';
comment on column profiles.min_word_length is 'Shorter words are left out';
comment on column profiles.gloss_size is 'Tokens kept of an extended gloss, or NULL for all';
comment on column profiles.unit is 'word or trigram';
comment on column profiles.compounds is 'Where compounds become one token: none, wordnet or both';
comment on column profiles.expand_definition is 'Whether the outside definition is extended too';
