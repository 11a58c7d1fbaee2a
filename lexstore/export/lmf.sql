-- Builds a WN-LMF 1.4 lexicon as text, from the innermost elements outwards. The caller has made
-- the macros lexicon_id(), base_id() and relation_types(element). The two ids differ only in an
-- extension of a base lexicon.

create temp macro is_extension() as lexicon_id() <> base_id();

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

-- An element's attributes from the ingested file, plus label="text" if the file gave no `label`.
create temp macro or_default(attributes, label, text) as
    concat(if(contains(attributes, ' ' || label || '="'), '', optional(label, text)), attributes);

create temp macro new_line(indent) as e'\n' || repeat('  ', indent);
create temp macro tag(indent, element, attributes, content) as concat(
    new_line(indent), '<', element, attributes,
    if(content <> '', concat('>', content, '</', element, '>'), '/>')
);
create temp macro container(indent, element, attributes, children) as
    tag(indent, element, attributes, children || new_line(indent));

-- The order in which WN-LMF requires child elements. children_in() joins each owner's children in
-- this order.
create temp type lmf_child as enum (
    'Form', 'Sense', 'Pronunciation', 'Tag', 'Definition', 'ILIDefinition',
    'SenseRelation', 'SynsetRelation', 'Example', 'Count'
);
create temp macro children_in(elements) as table
select
    owner as ref,
    string_agg(markup, '' order by element::lmf_child, position, markup) as children
from query_table(elements)
group by owner;

-- Any text as part of an XML name. Different texts give different names.
create temp macro name_part(text) as list_reduce(
    regexp_extract_all(text, '[^A-Za-z0-9. -]'),
    lambda part, letter: part.replace(letter, format('-x{:x}-', unicode(letter))),
    text.replace('-', '--')
).replace(' ', '_');

create temp macro synset_ref(id) as
    base_id() || '-' || if(regexp_full_match(id, '[A-Za-z0-9._-]+'), id, 'x-' || name_part(id));

-- A relation that the format has no name for is `other`, and its own name goes in dc:type.
create temp macro link_attributes(element, attributes, relation, target_ref) as
    if(
        list_contains(relation_types(element), relation),
        or_default(attributes, 'relType', relation),
        attributes.or_default('dc:type', relation).or_default('relType', 'other')
    ) || optional('target', target_ref);

create temp macro main_language(tag) as lower(split_part(tag, '-', 1));

create temp table lmf_details as
with lexicon as (
    select main_language(max(value)) as language
    from wordnet_details
    where element = 'Lexicon' and attribute = 'language'
)
select
    * exclude (attribute, value, language),
    string_agg(optional(attribute, value), '' order by attribute) as attributes,
    ifnull(bool_or(attribute = 'language' and main_language(value) <> language), false) as is_foreign
from wordnet_details
cross join lexicon
group by all;

-- A synset's definition was made of those in the lexicon's language, or else of its first one.
create temp table redefined as
select id
from synsets
join lmf_details on synset_id = id and element = 'Definition'
group by id, definition
having definition <> coalesce(
    string_agg(item, '; ' order by position) filter (not is_foreign), arg_min(item, position), ''
);

delete from lmf_details
where element = 'Definition' and not is_foreign and synset_id in (from redefined);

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

create temp table lmf_entry_details as
select distinct entry_ref, lmf_details.* from lmf_details join lmf_senses using (synset_id, lemma);

create temp table lmf_frames as
select frame, concat(lexicon_id(), '-frame-', row_number() over (order by frame)) as frame_ref
from (select distinct frame from verb_frames);

-- The elements that a Sense, a Lemma or a Form holds.
create temp view lmf_word_children as
-- Spellings that differ only in case share a sense key. The first of them carries the links.
with keyed as materialized (
    select
        synset_id, sense_key,
        arg_min(sense_ref, position) as sense_ref, arg_min(lemma, position) as lemma
    from lmf_senses
    group by all
),
children (owner, element, position, attributes, item) as (
    select
        source.sense_ref, 'SenseRelation', stated.position,
        link_attributes(
            'SenseRelation', attributes, relation, coalesce(target.sense_ref, synset_ref(target_id))
        ),
        null
    from sense_relations as stated
    join keyed as source on source.synset_id = source_id and source.sense_key = source_key
    left join keyed as target on target.synset_id = target_id and target.sense_key = target_key
    left join details('SenseRelation') as kept
        on kept.synset_id = source_id and kept.lemma = source.lemma
        and item = concat_ws(' ', relation, target_id, target_key)
    where target_key is null or target.sense_ref is not null
    union all
    select sense_ref, element, kept.position, attributes, item
    from details('Example') as kept join lmf_senses using (synset_id, lemma)
    union all
    select sense_ref, 'Count', 0, null, tag_count::text from lmf_senses where tag_count <> 0
    union all
    -- `parent` is a Form's position, or NULL for what the Lemma holds.
    select concat_ws(' ', entry_ref, parent), element, position, attributes, item
    from lmf_entry_details where element in ('Pronunciation', 'Tag')
)
select *, tag(4, element, attributes, xml(item)) as markup from children;

create temp table lmf_word_contents as from children_in('lmf_word_children');

create temp view lmf_entry_children as
-- dc:identifier holds a sense's key, so the id that a user gave a merged word goes in dc:relation.
with merged as (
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
),
children (owner, element, position, ref, attributes) as (
    -- `inflections` is in lower case, so a form is written as its file had it, if that is known.
    select
        entry_ref, element, 0, concat_ws(' ', entry_ref, position),
        or_default(attributes, 'writtenForm', item)
    from lmf_entry_details where element = 'Form'
    union all
    select distinct entry_ref, 'Form', 0, null, optional('writtenForm', inflections.form)
    from inflections
    join lmf_senses on lmf_senses.form = base and lmf_senses.pos = inflections.pos
    anti join details('Form') as stated
        on lower(stated.lemma) = base and lower(replace(item, '_', ' ')) = inflections.form
    union all
    select
        entry_ref, 'Sense', sense_number, sense_ref,
        concat(
            ' id="', sense_ref, '" synset="', synset_ref(synset_id), '" n="', sense_number, '"',
            optional('subcat', frame_refs), or_default(attributes, 'dc:identifier', sense_key),
            provenance(origin), merged.described
        )
    from lmf_senses
    left join sense_details('Sense') using (synset_id, lemma)
    left join merged using (synset_id, lemma, origin)
    left join frames using (synset_id, sense_key)
)
select *, container(3, element, attributes, inside.children) as markup
from children
left join lmf_word_contents as inside using (ref);

create temp view lmf_entries as
with described as (
    select
        entry_ref,
        min(attributes) filter (element = 'LexicalEntry') as of_entry,
        min(attributes) filter (element = 'Lemma') as of_lemma
    from lmf_entry_details
    group by all
)
select container(
    2, 'LexicalEntry',
    concat(' id="', ref, '"', optional('index', replace(form, ' ', '_')), of_entry),
    container(
        3, 'Lemma', optional('writtenForm', lemma) || or_default(of_lemma, 'partOfSpeech', pos),
        in_lemma.children
    ) || in_entry.children
)
from (select distinct entry_ref as ref, lemma, form, pos from lmf_senses)
join children_in('lmf_entry_children') as in_entry using (ref)
left join lmf_word_contents as in_lemma using (ref)
left join described on entry_ref = ref
order by form, pos, lemma, ref;

create temp view lmf_synset_children as
-- A definition or an example that is also in wordnet_details is written from there, to keep its
-- attributes.
with children (owner, element, position, attributes, item) as (
    select id, 'Definition', 0, null, definition
    from synsets
    where (origin = 'accepted' or not is_extension())
        and id not in (select synset_id from details('Definition') except from redefined)
    union all
    select examples.synset_id, 'Example', position, null, example
    from examples
    anti join details('Example') as kept on kept.synset_id = examples.synset_id and item = example
    union all
    select
        kept.synset_id, element, coalesce(min(examples.position), kept.position), attributes, item
    from lmf_details as kept
    left join examples on examples.synset_id = kept.synset_id and example = item
    where element in ('Definition', 'ILIDefinition', 'Example') and lemma is null
    group by kept.synset_id, element, item, attributes, kept.position
    union all
    select
        source_id, 'SynsetRelation', relations.position,
        link_attributes(
            'SynsetRelation', coalesce(attributes, provenance(origin)), relation,
            synset_ref(target_id)
        ),
        null
    from relations
    left join details('SynsetRelation')
        on synset_id = source_id and item = relation || ' ' || target_id
)
select *, tag(3, element, attributes, xml(item)) as markup
from children
where element = 'SynsetRelation' or trim(item) <> '';

create temp view lmf_synsets as
with members as (
    select synset_id as id, string_agg(sense_ref, ' ' order by position) as members
    from lmf_senses
    group by all
)
select case
    when origin = 'accepted' or not is_extension() then container(
        2, 'Synset',
        concat(
            ' id="', synset_ref(id), '"', or_default(attributes, 'ili', coalesce(ili, '')),
            ' partOfSpeech="', pos, '"', ' members="' || members || '"',
            optional('lexfile', category), provenance(origin),
            optional('dc:identifier', if(taxonomy_format is null, own_id, id)),
            optional('dc:subject', domain)
        ),
        children
    )
    else container(2, 'ExternalSynset', optional('id', synset_ref(id)), children)
end
from synsets
cross join (select taxonomy_format from wordnet)
left join details('Synset') on synset_id = id
left join (select synset_id as id, own_id, domain from accepted_senses where operation = 'attach')
    using (id)
left join members using (id)
left join children_in('lmf_synset_children') on ref = id
where not is_extension() or members is not null or children is not null
order by id;

create temp view lmf_behaviours as
select tag(
    2, 'SyntacticBehaviour',
    optional('id', frame_ref) || optional('subcategorizationFrame', frame), ''
)
from lmf_frames
order by frame;

-- An inflection whose base is no word still matters: the entry "number, number" among adjectives
-- keeps it from being read as a form of numb. An entry with no senses would give other programs a
-- false word, so it goes in a processing instruction, which they skip. A "?" could end that early.
create temp view lmf_inflections as
select concat(
    new_line(2), '<?lexstore-inflection ', replace(to_json([pos, form, base])::text, '?', '\u003f'), '?>'
)
from inflections
anti join (select pos, form as base from lmf_senses) using (pos, base)
order by pos, form, base;

-- The attributes of the lexicon, and the elements that name other lexicons.
create temp view lmf_opening as
-- The `wn` library skips a lexicon whose id and version it already has, so the version ends in a
-- hash of the accepted senses and the edited synsets.
with changed as (
    select sense::text as described
    from (select * exclude (acceptance_id, source_run, sense_id) from accepted_senses) as sense
    union all
    select concept::text from (select * exclude (number) from changed_concepts) as concept
),
accepted as (
    select left(md5(string_agg(described, e'\n' order by described)), 8) as digest from changed
),
required as (
    select string_agg(tag(2, element, attributes, ''), '' order by position) as requirements
    from details('Requires')
)
select concat(
    ' id="', lexicon_id(), '" label="', xml(name),
    case
        when is_extension() then ': accepted senses'
        when ends_with(name, ', with accepted senses') then ''
        when exists (from accepted_senses) then ', with accepted senses'
    end,
    '" version="', xml(version), '+' || digest, '" license="', xml(license), '"',
    attributes.or_default('email', '').or_default('language', 'en'),
    -- This lets `ingest` give a taxonomy back as one, under its own ids.
    if(taxonomy_format is null or is_extension(), '', ' dc:type="taxonomy"'), '>',
    requirements,
    case when is_extension()
        then tag(2, 'Extends', optional('ref', base_id()) || optional('version', version), '')
    end
)
-- A taxonomy may have no version, and WN-LMF needs one.
from (select * replace (ifnull(nullif(version, ''), '1') as version) from wordnet)
cross join accepted
cross join required
left join details('Lexicon') on true;
