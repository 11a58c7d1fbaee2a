-- One row is a synset that shares words with the text, best first.
create or replace macro gloss_overlaps(given_text, profile_name, top := null) as table
with one_text (text_id, pos, text) as (values (1, null::text, given_text::text))
select synset_id, score, phrases
from text_overlaps('one_text', profile_name, top, true)
order by score desc, synset_id;

comment on macro table gloss_overlaps is 'The synsets that share words with a text, with score and phrases';
