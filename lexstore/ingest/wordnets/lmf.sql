-- Turns the elements of a WN-LMF file, which lmf_faults.sql has checked, into the store's wordnet
-- tables. Each kind of element is a table here. An element's `number` is its place in the file.

create table entries as
select
    Lemma.parent as entry_number, LexicalEntry.id as entry_id, partOfSpeech as entry_pos,
    trim(regexp_replace(writtenForm, '[\s_]+', ' ', 'g')) as lemma
from Lemma
join LexicalEntry on LexicalEntry.number = Lemma.parent;

-- oewn-02084071-n becomes 02084071-n, and any other id loses only the lexicon's prefix, unless
-- that would give two synsets one id.
create table stated_synsets as
with of_words as (
    select Sense.synset as id, min(entry_pos) as word_pos
    from Sense join entries on entry_number = Sense.parent
    group by all
),
shortened as (
    select
        Synset.*,
        coalesce(partOfSpeech, word_pos) as pos,
        coalesce(
            nullif(regexp_extract(id, '(?:^|\D)(\d{8})-[nvasr]$', 1), '') || '-' || pos,
            case when starts_with(id, prefix) then nullif(id[length(prefix) + 1:], '') end,
            id
        ) as short_id
    from Synset
    left join of_words using (id)
    cross join (select id || '-' as prefix from Lexicon)
)
select
    number as synset_number, id as lmf_id, pos, ' ' || members || ' ' as members,
    case when (select count(distinct short_id) = count(*) from shortened) then short_id else id end
        as synset_id,
    nullif(nullif(ili, 'in'), '') as ili,
    coalesce(lexfile, "dc:subject") as category
from shortened
where pos in ('n', 'v', 'a', 's', 'r');

create macro place_in(members, id) as nullif(instr(members, ' ' || id || ' '), 0);

-- Open English WordNet spells the key dog%1:05:00:: as the id oewn-dog__1.05.00.., and its escapes
-- in the lemma have changed between editions; so the lemma comes from the entry.
create table words as
with counts as (
    select parent as number, least(sum(text::integer), 9999999)::integer as tag_count
    from Count group by parent
),
keyed as (
    select
        Sense.number, Sense.id as lmf_id, entry_number, lemma, lower(lemma) as form, synset_id,
        replace(pos, 's', 'a') as pos, stated_synsets.pos as synset_pos, subcat,
        coalesce(tag_count, 0) as tag_count,
        try_cast(n as integer) as stated_number,
        coalesce(place_in(members, Sense.id), place_in(members, entry_id)) as stated_place,
        nullif(regexp_extract(Sense.id, '__(\d\.\d\d\.\d\d\..*)$', 1), '') as key_tail,
        case
            when contains("dc:identifier", '%') then "dc:identifier"
            when key_tail is null then Sense.id
            else replace(form, ' ', '_') || '%' || replace(replace(replace(replace(
                key_tail, '.', ':'), '-sp-', '_'), '-apos-', ''''), '--', '-')
        end as sense_key
    from Sense
    join entries on entry_number = Sense.parent
    join stated_synsets on stated_synsets.lmf_id = Sense.synset
    left join counts using (number)
),
-- Entries that differ in case share one run of sense numbers, with the common word first: the
-- animal before CAT. Two spellings in one synset have the same number.
ranked as (
    select
        *,
        min({'stated': stated_number, 'is_cased': lemma <> form, 'number': number})
            over (partition by form, synset_id) as precedence
    from keyed
)
select
    *,
    dense_rank() over (partition by form, pos order by precedence) as sense_number,
    row_number() over (partition by synset_id order by stated_place, number) as position
from ranked;

create macro is_foreign(tag) as coalesce(
    lower(split_part(tag, '-', 1)) <> (select lower(split_part(language, '-', 1)) from Lexicon),
    false
);

create table examples as
select
    synset_id, text as example,
    row_number() over (partition by synset_id order by number) as position
from Example
join (
    select synset_number as parent, synset_id from stated_synsets
    union all
    select number, synset_id from words
) using (parent)
where not is_foreign(language)
order by synset_id, position;

create view concepts as
-- A synset with no definition in the lexicon's language takes its first.
with definitions as (
    select
        parent as synset_number,
        coalesce(
            string_agg(text, '; ' order by number) filter (not is_foreign(language)),
            arg_min(text, number)
        ) as definition
    from Definition group by parent
),
quoted_examples as (
    select synset_id, string_agg('"' || example || '"', '; ' order by position) as quoted
    from examples group by synset_id
)
select
    synset_id as id, pos, category, ili,
    coalesce(definitions.definition, '') as definition,
    concat_ws('; ', nullif(definitions.definition, ''), quoted) as gloss
from stated_synsets
left join definitions using (synset_number)
left join quoted_examples using (synset_id);

create macro relation_name(kind, subtype) as
    replace(trim(case kind when 'other' then coalesce(subtype, kind) else kind end), ' ', '_');

-- A file may state a link in one direction only.
create view relations as
with stated as materialized (
    select
        source.synset_id as source_id, relation_name(relType, "dc:type") as relation,
        reached.synset_id as target_id, number
    from SynsetRelation
    join stated_synsets as source on source.synset_number = parent
    join stated_synsets as reached on reached.lmf_id = target
),
opposites (one, other) as (
    values
    ('hypernym', 'hyponym'), ('instance_hypernym', 'instance_hyponym'), ('holonym', 'meronym'),
    ('holo_member', 'mero_member'), ('holo_part', 'mero_part'), ('holo_portion', 'mero_portion'),
    ('holo_substance', 'mero_substance'), ('holo_location', 'mero_location'),
    ('domain_topic', 'has_domain_topic'), ('domain_region', 'has_domain_region'),
    ('exemplifies', 'is_exemplified_by'), ('similar', 'similar'), ('attribute', 'attribute')
),
both_ways as (
    select *, false as is_implied from stated
    union all
    select target_id, other, source_id, number, true
    from stated
    join (from opposites union select other, one from opposites) on one = relation
    -- WordNet 3.0 gives restrain.v.01 its own hypernym as a hyponym, which must not close a cycle.
    where relation <> 'hyponym' or (source_id, target_id) not in (
        select (source_id, target_id) from stated where relation = 'hypernym'
    )
)
select
    source_id, relation, target_id,
    row_number() over (partition by source_id order by min((is_implied, number))) as position
from both_ways
group by source_id, relation, target_id
order by source_id, position;

create view link_targets (target, synset_id, sense_key) as
select lmf_id, synset_id, sense_key from words
union all
select lmf_id, synset_id, null from stated_synsets;

create view sense_relations as
with stated as (
    select
        source.sense_key as source_key, source.synset_id as source_id,
        relation_name(relType, "dc:type") as relation,
        reached.sense_key as target_key, reached.synset_id as target_id,
        min(link.number) as number
    from SenseRelation as link
    join words as source on source.number = link.parent
    join link_targets as reached using (target)
    group by all
)
select * exclude (number), row_number() over (partition by source_id order by number) as position
from stated
order by source_id, position;

-- A frame is linked to senses in one of three ways: the sense lists the frame, the frame lists the
-- sense, or the frame lists no senses and applies to its whole entry.
create view verb_frames as
with frames as (
    select id, parent, senses as sense_ids, subcategorizationFrame as frame
    from SyntacticBehaviour
    where subcategorizationFrame is not null
)
select sense_key, synset_id, frame
from (select sense_key, synset_id, unnest(string_split(subcat, ' ')) as id from words)
join frames using (id)
union
select sense_key, synset_id, frame
from (select frame, unnest(string_split(sense_ids, ' ')) as lmf_id from frames)
join words using (lmf_id)
union
select sense_key, synset_id, frame
from frames join words on entry_number = parent
where sense_ids is null
order by synset_id, sense_key, frame;

create view inflections as
select distinct
    replace(entry_pos, 's', 'a') as pos,
    lower(replace(writtenForm, '_', ' ')) as form,
    lower(lemma) as base
from Form
join entries on entry_number = parent
where entry_pos in ('n', 'v', 'a', 's', 'r')
union
select pos, form, base from other_inflections
order by all;
