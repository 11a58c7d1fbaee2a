-- One row is a word of the named language in a synset.
create or replace macro words_in(target_language) as table
select synset_id, lemma, min(position) as position
from (
    select lang, synset_id, lemma, position from translated_senses
    union all
    select own_language(), synset_id, lemma, position from senses
)
where lang = language_named(target_language)
group by synset_id, lemma;

comment on macro table words_in is 'The words of every synset in the named language';
