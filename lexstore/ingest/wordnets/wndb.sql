-- Turns the lines of WNDB files into the store's wordnet tables, and lists damaged lines in
-- `faults`. It runs in a scratch database, and every cast is a try_cast: a damaged line must reach
-- `faults`, not stop the script.

create macro decimal_field(field) as try_cast(field as integer);
create macro hex_field(field) as try_cast('0x' || field as usmallint)::integer;
-- An adjective may be marked with the position that it must take, as in afloat(p).
create macro marker(word) as
    case when contains(word, '(') then nullif(regexp_extract(word, '\((a|p|ip)\)', 1), '') end;
create macro without_marker(word) as
    case when contains(word, '(') then regexp_replace(word, '\((a|p|ip)\)', '') else word end;

-- offset category type word_count (word lex_id)... pointer_count (symbol offset pos ends)...
-- [frame_count (+ frame word)...] | gloss
create table entries as
with split as (
    select
        file, line, pos,
        string_split(rtrim(split_part(text, '|', 1)), ' ') as fields,
        trim(text[nullif(instr(text, '|'), 0) + 1:]) as gloss
    from data_lines
),
with_words as (select *, 4 + 2 * hex_field(fields[4]) as words_end from split),
with_pointers as (
    select *, words_end + 1 + 4 * decimal_field(fields[words_end + 1])::bigint as pointers_end
    from with_words
)
select
    file, line, pos, gloss,
    fields[1] || '-' || pos as address,
    fields[1] || '-' || fields[3] as id,
    fields[3] as synset_type,
    decimal_field(fields[2]) as category_number,
    fields[5:words_end] as word_fields,
    fields[words_end + 2:pointers_end] as pointer_fields,
    fields[pointers_end + 2:] as frame_fields,
    regexp_full_match(fields[1], '\d{8}')
        and replace(fields[3], 's', 'a') = pos
        and gloss is not null
        and words_end > 4
        and pointers_end > words_end
        and len(fields) - pointers_end
            in (0, 1 + 3 * decimal_field(fields[pointers_end + 1])::bigint) as is_whole
from with_pointers;

create table words as
with listed as (
    select
        file, line, pos, id, address, synset_type, category_number,
        unnest(word_fields[:-1:2]) as word,
        unnest(word_fields[2:-1:2]) as lex_id,
        unnest(range(1, len(word_fields) // 2 + 1)) as position
    from entries
    where is_whole
)
select
    * replace (without_marker(word) as word, hex_field(lex_id) as lex_id),
    lower(without_marker(word)) as entry,
    marker(listed.word) as adjposition
from listed;

create table pointers as
with listed as (
    select
        file, line, id as source_id,
        unnest(pointer_fields[:-1:4]) as symbol,
        unnest(pointer_fields[2:-1:4]) as target_offset,
        unnest(pointer_fields[3:-1:4]) as target_pos,
        unnest(pointer_fields[4:-1:4]) as ends,
        unnest(range(1, len(pointer_fields) // 4 + 1)) as position
    from entries
    where is_whole and len(pointer_fields) > 0
)
select
    listed.file, listed.line, source_id, relation, target.id as target_id, position,
    hex_field(ends) // 256 as source_word,
    hex_field(ends) % 256 as target_word
from listed
left join relation_codes using (symbol)
left join entries as target
    on target.address = target_offset || '-' || replace(target_pos, 's', 'a');

-- lemma pos synset_count symbol_count symbol... sense_count tagged_count offset...
create table sense_order as
with split as (select file, line, pos, string_split(text, ' ') as fields from index_lines),
listed as (
    select file, line, pos, fields[1] as entry, fields[-decimal_field(fields[3])::bigint:] as offsets
    from split
),
-- Some files list a synset again for each spelling that it has, such as Earth and earth.
unrepeated as (
    select * replace ([found for found, n in offsets if list_position(offsets, found) = n] as offsets)
    from listed
)
select
    file, line, entry,
    unnest(offsets) || '-' || pos as address,
    generate_subscripts(offsets, 1) as sense_number
from unrepeated;

-- A satellite's sense keys end with the first word of the adjective that it is similar to.
create table heads as
select source_id as id, arg_min(entry || ':' || two_digits(lex_id), pointers.position) as head
from pointers
join words on words.id = target_id and words.position = 1 and words.synset_type = 'a'
where relation = 'similar' and ends_with(source_id, 's')
group by source_id;

create table keyed_words as
with keyed as (
    select
        words.*, sense_number,
        concat(
            words.entry, '%', instr('nvars', synset_type), ':', two_digits(category_number), ':',
            two_digits(lex_id), ':', coalesce(head, ':')
        ) as sense_key
    from words
    left join sense_order using (entry, address)
    left join heads using (id)
),
counts as (
    select
        without_marker(split_part(text, ' ', 1)) as sense_key,
        max(decimal_field(split_part(text, ' ', 3))) as tag_count
    from count_lines
    group by all
)
select keyed.*, coalesce(tag_count, 0) as tag_count from keyed left join counts using (sense_key);

create view senses as
select
    sense_key, replace(word, '_', ' ') as lemma, replace(entry, '_', ' ') as form, pos,
    id as synset_id, sense_number, position, tag_count
from keyed_words
order by form, pos, sense_number, position;

-- Names follow NLTK, which numbers a word's satellites apart from its other adjective senses.
create view synsets as
with satellite_numbers as (
    select id, position, dense_rank() over (partition by entry order by sense_number) as number
    from keyed_words
    where synset_type = 's'
),
names as (
    select
        id,
        concat_ws('.', entry, synset_type, two_digits(coalesce(number, sense_number))) as name
    from keyed_words
    left join satellite_numbers using (id, position)
    where position = 1
)
select id, name, synset_type as pos, gloss, category
from entries
join names using (id)
join category_codes on number = category_number
order by id;

create view wordnet_details as
select
    id as synset_id, replace(word, '_', ' ') as lemma, 'Sense' as element,
    'adjposition' as attribute, adjposition as value
from words
where adjposition is not null
order by synset_id, position;

create view relations as
select source_id, relation, target_id, min(position) as position
from pointers
where source_word = 0
group by all
order by source_id, position;

create table word_pointers as
select pointers.*, source.sense_key as source_key, target.sense_key as target_key
from pointers
left join keyed_words as source on source.id = source_id and source.position = source_word
left join keyed_words as target on target.id = target_id and target.position = target_word
where source_word > 0;

create view sense_relations as
select source_key, source_id, relation, target_key, target_id, min(position) as position
from word_pointers
group by all
order by source_id, position;

create table frames as
with listed as (
    select
        file, line, id,
        decimal_field(unnest(frame_fields[2:-1:3])) as number,
        hex_field(unnest(frame_fields[3:-1:3])) as word_number
    from entries
    where is_whole and len(frame_fields) > 0
)
select * from listed left join frame_codes using (number);

create view verb_frames as
select distinct sense_key, id as synset_id, frame
from frames
join keyed_words using (id)
where word_number in (0, position)
order by synset_id, sense_key, frame;

create view inflections as
with split as (select pos, string_split(lower(text), ' ') as fields from exception_lines)
select distinct pos, replace(fields[1], '_', ' ') as form, replace(unnest(fields[2:]), '_', ' ') as base
from split
order by form, pos, base;

-- One damaged line makes others look wrong, so causes rank before their effects.
create view faults (rank, file, line, problem) as
select 1, file, line, 'not a whole synset entry'
from entries where is_whole is not true
union all
select 1, file, line, 'unknown lexicographer file number'
from entries anti join category_codes on number = category_number
union all
select 1, any_value(file), max(line), 'a second synset at the same offset'
from entries group by address having count(*) > 1
union all
select 1, file, line, 'unknown verb frame'
from frames where frame is null or word_number is null
union all
select 2, file, line, 'a pointer of an unknown kind'
from pointers where relation is null or source_word is null
union all
select 3, file, line, 'a pointer to a synset that is not there'
from pointers where target_id is null
union all
select 4, file, line, 'a pointer between words that are not there'
from word_pointers where source_key is null or target_key is null
union all
select 5, file, line, format('the index file does not list "{}" in this synset', word)
from keyed_words where sense_number is null or lex_id is null
union all
select 6, file, line, format('"{}" is listed in a synset that does not have it', entry)
from sense_order anti join words using (entry, address);
