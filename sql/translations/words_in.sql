-- One row is a word of the named language in a synset.
create or replace macro words_in(target_language) as table
-- The argument is read where no column of ours could be taken for one of the caller's.
with asked_language (lang) as (select language_named(target_language))

select synset_id, lemma, min(position) as position
from (
    select lang, synset_id, lemma, position from translated_senses
    union all
    select own_language(), synset_id, lemma, position from senses
)
join asked_language using (lang)
group by synset_id, lemma;

comment on macro table words_in is 'The words of every synset in the named language';
