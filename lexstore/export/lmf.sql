-- The elements of a WN-LMF 1.4 lexicon, as text. The caller has made the macro lexicon_id().

-- XML cannot hold most control characters, even as references.
create temp macro xml(text) as
    if(
        not regexp_matches(text, '[&<>"\x00-\x1f\x{fffe}\x{ffff}]'),
        text,
        text.replace('&', '&amp;').replace('<', '&lt;').replace('>', '&gt;').replace('"', '&quot;')
            .replace(chr(9), '&#9;').replace(chr(10), '&#10;').replace(chr(13), '&#13;')
            .regexp_replace('[\x00-\x1f\x{fffe}\x{ffff}]', chr(65533), 'g')
    );

create temp macro optional(label, text) as coalesce(' ' || label || '="' || xml(text) || '"', '');

create temp macro provenance(origin) as optional('dc:source', nullif(origin, 'wordnet'));

-- Any text as part of an XML name. Different texts give different names.
create temp macro name_part(text) as
    if(
        regexp_full_match(text, '[A-Za-z0-9. -]*'),
        text.replace('-', '--').replace(' ', '_'),
        array_to_string(
            [
                if(
                    regexp_full_match(letter, '[A-Za-z0-9. -]'),
                    letter.replace('-', '--').replace(' ', '_'),
                    format('-x{:x}-', unicode(letter))
                )
                for letter in regexp_extract_all(text, '(?s).')
            ],
            ''
        )
    );

create temp macro synset_ref(id) as
    lexicon_id() || '-' || if(regexp_full_match(id, '[A-Za-z0-9._-]+'), id, 'x-' || hex(id));

create temp table lmf_senses as
with named as (select *, name_part(lemma) as word from senses)
select
    *,
    concat_ws('-', lexicon_id(), 'w', word, pos) as entry_ref,
    concat_ws('-', synset_ref(synset_id), position, word) as sense_ref
from named;

create temp table lmf_frames as
select frame, concat(lexicon_id(), '-frame-', row_number() over (order by frame)) as frame_ref
from (select distinct frame from verb_frames);

create temp view lmf_entries as
-- Spellings that differ only in case share a sense key. The first of them carries the links.
with keyed as materialized (
    select synset_id, sense_key, arg_min(sense_ref, position) as sense_ref
    from lmf_senses
    group by all
),

links as (
    select
        source.sense_ref,
        string_agg(
            concat(
                e'\n        <SenseRelation relType="', xml(relation), '" target="',
                target.sense_ref, '"/>'
            ),
            '' order by position, target.sense_ref
        ) as links
    from sense_relations
    join keyed as source on source.synset_id = source_id and source.sense_key = source_key
    join keyed as target on target.synset_id = target_id and target.sense_key = target_key
    group by all
),

frames as (
    select synset_id, sense_key, array_to_string(list_sort(list(frame_ref)), ' ') as frame_refs
    from verb_frames
    join lmf_frames using (frame)
    group by all
),

sense_elements as (
    select
        entry_ref, lemma, form, pos, sense_number,
        concat(links, e'\n        <Count>' || nullif(tag_count, 0) || '</Count>') as children,
        concat(
            e'\n      <Sense id="', sense_ref, '" synset="', synset_ref(synset_id), '" n="',
            sense_number, '"', optional('subcat', frame_refs), optional('dc:identifier', sense_key),
            provenance(origin), if(children = '', '/>', '>' || children || e'\n      </Sense>')
        ) as element
    from lmf_senses
    left join links using (sense_ref)
    left join frames using (synset_id, sense_key)
),

entries as (
    select entry_ref, lemma, form, pos, string_agg(element, '' order by sense_number) as elements
    from sense_elements
    group by all
),

forms as (
    select
        base as form,
        pos,
        string_agg(e'\n      <Form writtenForm="' || xml(form) || '"/>', '' order by form) as forms
    from inflections
    group by base, pos
)

select
    concat(
        '    <LexicalEntry id="', entry_ref, '"', optional('index', replace(form, ' ', '_')), '>',
        e'\n      <Lemma writtenForm="', xml(lemma), '" partOfSpeech="', pos, '"/>',
        forms, elements, e'\n    </LexicalEntry>\n'
    )
from entries
left join forms using (form, pos)
order by form, pos, lemma;

create temp view lmf_synsets as
with members as (
    select synset_id as id, string_agg(sense_ref, ' ' order by position) as members
    from lmf_senses
    group by all
),

links as (
    select
        source_id as id,
        string_agg(
            concat(
                e'\n      <SynsetRelation relType="', xml(relation), '" target="',
                synset_ref(target_id), '"', provenance(origin), '/>'
            ),
            '' order by position, target_id
        ) as links
    from relations
    group by all
),

uses as (
    select
        synset_id as id,
        string_agg(e'\n      <Example>' || xml(example) || '</Example>', '' order by position) as uses
    from examples
    where trim(example) <> ''
    group by all
)

select
    concat(
        '    <Synset id="', synset_ref(id), '" ili="', xml(ili), '" partOfSpeech="', pos, '"',
        optional('members', members), optional('lexfile', category), provenance(origin), '>',
        e'\n      <Definition>' || xml(nullif(definition, '')) || '</Definition>',
        links, uses, e'\n    </Synset>\n'
    )
from synsets
left join members using (id)
left join links using (id)
left join uses using (id)
order by id;

create temp view lmf_behaviours as
select
    concat(
        '    <SyntacticBehaviour id="', frame_ref, '" subcategorizationFrame="', xml(frame), e'"/>\n'
    )
from lmf_frames
order by frame;

-- `wn` skips a lexicon whose id and version it has, so the version follows what was accepted.
create temp view lmf_opening as
with accepted as (
    select
        left(md5(string_agg(concat_ws(' ', synset_id, target_id, term, definition), e'\n'
            order by synset_id, term, definition)), 8) as digest
    from accepted_senses
)

select
    concat(
        e'<?xml version="1.0" encoding="UTF-8"?>\n',
        '<!DOCTYPE LexicalResource SYSTEM ',
        e'"https://globalwordnet.github.io/schemas/WN-LMF-1.4.dtd">\n',
        e'<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">\n',
        '  <Lexicon id="', lexicon_id(), '" label="', xml(name),
        if(digest is null, '', ', with accepted senses'), '" language="en" email="" version="',
        xml(version), '+' || digest, '" license="', xml(license), e'">\n'
    )
from wordnet, accepted;
