-- Keeps what lmf.sql has no table for, as `wordnet_details`, and counts the rest in `left_out`.

-- The main tables can reproduce only the usual values of these attributes, so any unusual value is
-- added to `other_attributes`.
insert into other_attributes
select number, attribute, value
from (
    unpivot (select number, language, ili, partOfSpeech, relType, columns('^dc:') from elements)
    on columns(* exclude (number)) into name attribute value value
)
where case attribute
    when 'ili' then value = 'in'
    when 'relType' then value = 'other'
    when 'partOfSpeech' then value = 's' and number in (select number from Lemma)
    when 'dc:identifier' then not contains(value, '%')
    else true
end
union all
select number, unnest(['ref', 'version']), unnest([coalesce(ref, id), version]) from Requires;

create table wanted as
with numbers as (
    select number from other_attributes
    union select number from elements
        where element in ('Form', 'Pronunciation', 'Tag', 'ILIDefinition')
    union select number from Definition qualify count(*) over (partition by parent) > 1
    union select number from Example where parent in (select number from Sense)
)
select element, number, parent, text, writtenForm, relType, "dc:type", target
from elements semi join numbers using (number);

-- One row is an element that is kept, with the synset and the word that it is about. An entry
-- counts as being about its first sense.
create table kept as
with first_senses as (
    select entry_number, arg_min(synset_id, number) as synset_id, lemma from words group by all
),
owners (owner, synset_id, lemma) as (
    select synset_number, synset_id, null from stated_synsets
    union all select number, synset_id, lemma from words
    union all from first_senses
    union all select number, synset_id, lemma from Lemma join first_senses on entry_number = parent
    union all select number, synset_id, lemma from Form join first_senses on entry_number = parent
    union all select number, null, null from Lexicon
)
select
    element, number, parent, owners.synset_id, lemma,
    case
        when target is null then coalesce(text, writtenForm)
        else concat_ws(' ', relation_name(relType, "dc:type"), reached.synset_id, sense_key)
    end as item
from wanted
join owners on owner = if(element in ('Lexicon', 'LexicalEntry', 'Sense', 'Synset'), number, parent)
left join link_targets as reached using (target)
where target is null or reached.synset_id is not null;

create view left_out as
select '<' || element || '>', count(*)
from (
    select element, number from wanted anti join kept using (number)
    union select 'Synset', number from Synset anti join stated_synsets on synset_number = number
    union select 'Sense', number from Sense anti join words using (number)
    union select 'LexicalEntry', number from LexicalEntry as entry
        anti join words on entry_number = entry.number
    union select element, number from elements anti join link_targets using (target)
        where target is not null
)
group by all;

create view wordnet_details as
select
    synset_id, lemma, element, item, number as position,
    if(parent in (select number from Form), parent, null) as parent, attribute, value
from kept
left join other_attributes using (number)
union all by name
-- Entries that are spelt alike, such as bass the fish and bass the voice, stay apart.
select
    synset_id, lemma, 'Homograph' as element, number as position,
    dense_rank() over (partition by lemma, pos order by entry_number)::text as item
from words
qualify item <> '1'
order by synset_id, position, element, attribute;
