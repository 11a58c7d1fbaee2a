-- The elements of a WN-LMF 1.4 lexicon, as text. The caller has made the macros lexicon_id(),
-- base_id() and relation_types(element). The two ids differ only in an extension of a base lexicon.

create temp macro is_extension() as lexicon_id() <> base_id();
create temp macro lexicon_element() as if(is_extension(), 'LexiconExtension', 'Lexicon');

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

-- The attributes that a file gave an element, and this one too unless it is among them.
create temp macro or_default(attributes, label, text) as
    concat(if(contains(attributes, ' ' || label || '="'), '', optional(label, text)), attributes);

create temp macro tag(indent, element, attributes, content) as concat(
    e'\n', repeat('  ', indent), '<', element, attributes,
    if(content <> '', '>' || content || '</' || element || '>', '/>')
);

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
    base_id() || '-' || if(regexp_full_match(id, '[A-Za-z0-9._-]+'), id, 'x-' || name_part(id));

-- A relation that the format has no name for is `other`, and its own name goes in dc:type.
create temp macro link(indent, element, attributes, relation, target_ref) as tag(
    indent, element,
    if(
        list_contains(relation_types(element), relation),
        or_default(attributes, 'relType', relation),
        attributes.or_default('dc:type', relation).or_default('relType', 'other')
    ) || optional('target', target_ref),
    ''
);

create temp table lmf_details as
select
    * exclude (attribute, value),
    string_agg(optional(attribute, value), '' order by attribute) as attributes
from wordnet_details
group by all;

create temp macro details(kind) as table from lmf_details where element = kind;

-- A file may put one spelling in a synset twice, and the store cannot tell the two senses apart.
create temp macro sense_details(kind) as table
select distinct on (synset_id, lemma) * from details(kind) order by position;

create temp table lmf_senses as
select
    senses.*,
    name_part(lemma) as word,
    concat_ws('-', lexicon_id(), 'w', word, pos, homograph.item) as entry_ref,
    concat_ws('-', synset_ref(synset_id), senses.position, word) as sense_ref
from senses
left join sense_details('Homograph') as homograph using (synset_id, lemma);

create temp table lmf_frames as
select frame, concat(lexicon_id(), '-frame-', row_number() over (order by frame)) as frame_ref
from (select distinct frame from verb_frames);

create temp view lmf_sense_elements as
-- Spellings that differ only in case share a sense key. The first of them carries the links.
with keyed as materialized (
    select distinct on (synset_id, sense_key) synset_id, sense_key, sense_ref, lemma
    from lmf_senses
    order by position
),

links as (
    select
        source.sense_ref,
        string_agg(
            link(
                4, 'SenseRelation', attributes, relation,
                coalesce(target.sense_ref, synset_ref(target_id))
            ),
            '' order by stated.position, target.sense_ref
        ) as links
    from sense_relations as stated
    join keyed as source on source.synset_id = source_id and source.sense_key = source_key
    left join keyed as target on target.synset_id = target_id and target.sense_key = target_key
    left join details('SenseRelation') as kept
        on kept.synset_id = source_id and kept.lemma = source.lemma
        and item = concat_ws(' ', relation, target_id, target_key)
    where target_key is null or target.sense_ref is not null
    group by all
),

uses as (
    select
        synset_id, lemma,
        string_agg(tag(4, element, attributes, xml(item)), '' order by position) as uses
    from details('Example')
    group by all
),

-- A sense's dc:identifier is its key, so the id that a user gave a merged word goes elsewhere.
merged as (
    select
        synset_id, term as lemma, 'accepted' as origin,
        min(optional('dc:relation', own_id) || optional('dc:subject', domain)) as described
    from accepted_senses
    where operation = 'merge'
    group by all
),

frames as (
    select synset_id, sense_key, array_to_string(list_sort(list(frame_ref)), ' ') as frame_refs
    from verb_frames
    join lmf_frames using (frame)
    group by all
)

select
    entry_ref, lemma, form, pos, sense_number,
    concat(links, uses, e'\n        <Count>' || nullif(tag_count, 0) || '</Count>') as children,
    concat(
        ' id="', sense_ref, '" synset="', synset_ref(synset_id), '" n="', sense_number, '"',
        optional('subcat', frame_refs), or_default(attributes, 'dc:identifier', sense_key),
        provenance(origin), merged.described
    ) as sense_attributes,
    tag(3, 'Sense', sense_attributes, nullif(children, '') || e'\n      ') as sense
from lmf_senses
left join sense_details('Sense') using (synset_id, lemma)
left join links using (sense_ref)
left join merged using (synset_id, lemma, origin)
left join uses using (synset_id, lemma)
left join frames using (synset_id, sense_key);

create temp view lmf_entries as
with entries as (
    select entry_ref, lemma, form, pos, string_agg(sense, '' order by sense_number) as senses
    from lmf_sense_elements
    group by all
),

kept as materialized (
    select distinct entry_ref, lmf_details.*
    from lmf_details join lmf_senses using (synset_id, lemma)
),

entry_details as (
    select
        entry_ref,
        min(attributes) filter (element = 'LexicalEntry') as of_entry,
        min(attributes) filter (element = 'Lemma') as of_lemma
    from kept
    group by all
),

-- `parent` is a Form's position, or NULL for what the Lemma holds.
held as materialized (
    select
        entry_ref, parent,
        string_agg(tag(4, element, attributes, xml(item)), '' order by element, position) as held
    from kept
    where element in ('Pronunciation', 'Tag')
    group by all
),

-- `inflections` is in lower case, so a form is written as its own file had it where that is known.
written_forms as (
    select kept.entry_ref, item, attributes, held
    from kept left join held on held.parent = position
    where element = 'Form'
    union all by name
    select distinct entry_ref, inflections.form as item
    from inflections
    join lmf_senses on lmf_senses.form = base and lmf_senses.pos = inflections.pos
    anti join details('Form') as stated
        on lower(stated.lemma) = base and lower(replace(item, '_', ' ')) = inflections.form
),

forms as (
    select
        entry_ref,
        string_agg(
            tag(3, 'Form', or_default(attributes, 'writtenForm', item), held),
            '' order by item, held
        ) as forms
    from written_forms
    group by all
)

select
    concat(
        '    <LexicalEntry id="', entry_ref, '"', optional('index', replace(form, ' ', '_')),
        of_entry, '>',
        tag(
            3, 'Lemma',
            optional('writtenForm', lemma) || or_default(of_lemma, 'partOfSpeech', pos), held
        ),
        forms, senses, e'\n    </LexicalEntry>\n'
    )
from entries
left join entry_details using (entry_ref)
left join (from held where parent is null) using (entry_ref)
left join forms using (entry_ref)
order by form, pos, lemma, entry_ref;

create temp view lmf_synsets as
with members as (
    select synset_id as id, string_agg(sense_ref, ' ' order by position) as members
    from lmf_senses
    group by all
),

-- A definition or an example that has details is written from those.
texts as (
    select id, 'Definition' as element, definition as item, null as attributes, 0 as position
    from synsets
    anti join details('Definition')
        on synset_id = id and starts_with(definition || '; ', item || '; ')
    where origin = 'accepted' or not is_extension()
    union all
    select examples.synset_id, 'Example', example, null, position
    from examples
    anti join details('Example') as kept on kept.synset_id = examples.synset_id and item = example
    union all
    select
        kept.synset_id, element, item, attributes, coalesce(min(examples.position), kept.position)
    from lmf_details as kept
    left join examples on examples.synset_id = kept.synset_id and example = item
    where element in ('Definition', 'ILIDefinition', 'Example') and lemma is null
    group by kept.synset_id, element, item, attributes, kept.position
),

children as (
    select id, element, position, tag(3, element, attributes, xml(item)) as child
    from texts
    where trim(item) <> ''
    union all
    select
        source_id, 'SynsetRelation', relations.position,
        link(
            3, 'SynsetRelation', coalesce(attributes, provenance(origin)), relation,
            synset_ref(target_id)
        )
    from relations
    left join details('SynsetRelation')
        on synset_id = source_id and item = relation || ' ' || target_id
),

contents as (
    select id, string_agg(child, '' order by place, position, child) as content
    from children
    join (values ('Definition', 1), ('ILIDefinition', 2), ('SynsetRelation', 3), ('Example', 4))
        as prescribed (element, place) using (element)
    group by all
)

select
    case
        when origin = 'accepted' or not is_extension() then concat(
            '    <Synset id="', synset_ref(id), '"',
            or_default(attributes, 'ili', coalesce(ili, '')), ' partOfSpeech="', pos, '"',
            optional('members', members), optional('lexfile', category), provenance(origin),
            optional('dc:identifier', if(taxonomy_format is null, own_id, id)),
            optional('dc:subject', domain), '>', content, e'\n    </Synset>\n'
        )
        else concat(
            '    <ExternalSynset id="', synset_ref(id), '">', content, e'\n    </ExternalSynset>\n'
        )
    end
from synsets
cross join (select taxonomy_format from wordnet)
left join details('Synset') on synset_id = id
left join (select synset_id as id, own_id, domain from accepted_senses where operation = 'attach')
    using (id)
left join members using (id)
left join contents using (id)
where not is_extension() or members is not null or content is not null
order by id;

create temp view lmf_behaviours as
select
    concat(
        '    <SyntacticBehaviour id="', frame_ref, '"', optional('subcategorizationFrame', frame),
        e'/>\n'
    )
from lmf_frames
order by frame;

-- `wn` skips a lexicon whose id and version it has, so the version follows what was accepted.
create temp view lmf_opening as
with accepted as (
    select left(md5(string_agg(sense::text, e'\n' order by sense::text)), 8) as digest
    from (select * exclude (acceptance_id, source_run, sense_id) from accepted_senses) as sense
),

required as (
    select string_agg(tag(2, element, attributes, ''), '' order by position) as requirements
    from details('Requires')
)

select
    concat(
        e'<?xml version="1.0" encoding="UTF-8"?>\n',
        '<!DOCTYPE LexicalResource SYSTEM ',
        e'"https://globalwordnet.github.io/schemas/WN-LMF-1.4.dtd">\n',
        e'<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">\n',
        '  <', lexicon_element(), ' id="', lexicon_id(), '" label="', xml(name),
        if(is_extension(), ': accepted senses', if(digest is null, '', ', with accepted senses')),
        '" version="', xml(version),
        '+' || digest, '" license="', xml(license), '"',
        attributes.or_default('email', '').or_default('language', 'en'), '>', requirements,
        if(
            is_extension(),
            tag(2, 'Extends', optional('ref', base_id()) || optional('version', version), ''), ''
        ),
        e'\n'
    )
-- A taxonomy may have no version, and WN-LMF needs one.
from (select * replace (ifnull(nullif(version, ''), '1') as version) from wordnet), accepted, required
left join details('Lexicon') on true;

create temp view lmf_closing as select '  </' || lexicon_element() || e'>\n</LexicalResource>\n';
