-- Turns the lines of WNDB files into the store's wordnet tables, and lists damaged lines in `faults`.
-- Every cast is a try_cast: a damaged line must reach `faults`, not stop the script.

create macro decimal_field(field) as try_cast(field as integer);
create macro hex_field(field) as try_cast('0x' || field as usmallint)::integer;
-- An adjective may be marked with the position that it must take, as in afloat(p).
create macro without_marker(word) as
    if(contains(word, '('), regexp_replace(word, '\((a|p|ip)\)', ''), word);

-- The lines of the licence start with a space.
create view lines as from numbered_lines where ascii(text) > ascii(' ');

-- offset category type word_count (word lex_id)... pointer_count (symbol offset pos ends)...
-- [frame_count (+ frame word)...] | gloss
create table entries as
with split as (
    select
        file, line, pos,
        trim(text[nullif(instr(text, '|'), 0) + 1:]) as gloss,
        string_split(rtrim(split_part(text, '|', 1)), ' ') as fields,
        4 + 2 * hex_field(fields[4]) as words_end,
        words_end + 1 + 4 * decimal_field(fields[words_end + 1])::bigint as pointers_end
    from lines
    where file like 'data.%'
)
select
    file, line, pos, gloss,
    fields[1] || '-' || pos as address,
    fields[1] || '-' || fields[3] as synset_id,
    fields[3] as synset_pos,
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
from split;

create view concepts as
select synset_id as id, synset_pos as pos, gloss, category, null::text as ili
from entries
left join category_codes on number = category_number;

create table members as
with listed as (
    select
        file, line, pos, synset_id, address, synset_pos, category_number,
        unnest(word_fields[:-1:2]) as marked_word,
        hex_field(unnest(word_fields[2:-1:2])) as lex_id,
        unnest(range(1, len(word_fields) // 2 + 1)) as position
    from entries
    where is_whole
)
select *, without_marker(marked_word) as word, lower(word) as entry from listed;

create table pointers as
with listed as (
    select
        file, line, synset_id as source_id,
        unnest(pointer_fields[:-1:4]) as symbol,
        unnest(pointer_fields[2:-1:4]) || '-' || replace(unnest(pointer_fields[3:-1:4]), 's', 'a')
            as address,
        hex_field(unnest(pointer_fields[4:-1:4])) as ends,
        unnest(range(1, len(pointer_fields) // 4 + 1)) as position
    from entries
    where is_whole and len(pointer_fields) > 0
)
select listed.*, relation, target_id, ends // 256 as source_word, ends % 256 as target_word
from listed
left join relation_codes using (symbol)
left join (select address, synset_id as target_id from entries) using (address);

-- lemma pos synset_count symbol_count symbol... sense_count tagged_count offset...
-- Some files list a synset again for each spelling that it has, such as Earth and earth.
create table sense_order as
with split as (
    select
        file, line, pos,
        string_split(text, ' ') as fields,
        fields[-decimal_field(fields[3])::bigint:] as listed,
        [found for found, n in listed if list_position(listed, found) = n] as offsets
    from lines
    where file like 'index.%'
)
select
    file, line, fields[1] as entry,
    unnest(offsets) || '-' || pos as address,
    generate_subscripts(offsets, 1) as sense_number
from split;

create table words as
-- A satellite's sense keys end with the first word of the adjective that it is similar to.
with heads as (
    select
        source_id as synset_id,
        arg_min(entry || ':' || two_digits(lex_id), pointers.position) as head
    from pointers
    join members on synset_id = target_id and members.position = 1 and synset_pos = 'a'
    where relation = 'similar' and ends_with(source_id, 's')
    group by source_id
),
keyed as (
    select
        *, replace(word, '_', ' ') as lemma, replace(entry, '_', ' ') as form,
        concat(
            entry, '%', instr('nvars', synset_pos), ':', two_digits(category_number), ':',
            two_digits(lex_id), ':', coalesce(head, ':')
        ) as sense_key
    from members
    left join heads using (synset_id)
),
counts as (
    select
        without_marker(split_part(text, ' ', 1)) as sense_key,
        max(decimal_field(split_part(text, ' ', 3))) as tag_count
    from lines
    where file = 'cntlist.rev'
    group by all
)
select keyed.*, sense_number, coalesce(tag_count, 0) as tag_count
from keyed
left join sense_order using (entry, address)
left join counts using (sense_key);

create view wordnet_details as
select
    synset_id, lemma, 'Sense' as element, 'adjposition' as attribute,
    regexp_extract(marked_word, '\((a|p|ip)\)', 1) as value
from words
where marked_word <> word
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
left join words as source on source.synset_id = source_id and source.position = source_word
left join words as target on target.synset_id = target_id and target.position = target_word
where source_word > 0;

create view sense_relations as
select source_key, source_id, relation, target_key, target_id, min(position) as position
from word_pointers
group by all
order by source_id, position;

create table frames as
with listed as (
    select
        file, line, synset_id,
        decimal_field(unnest(frame_fields[2:-1:3])) as number,
        hex_field(unnest(frame_fields[3:-1:3])) as word_number
    from entries
    where is_whole and len(frame_fields) > 0
)
select * from listed left join frame_codes using (number);

create view verb_frames as
select distinct sense_key, synset_id, frame
from frames
join words using (synset_id)
where word_number in (0, position)
order by synset_id, sense_key, frame;

create view inflections as
with split as (
    select pos, regexp_split_to_array(lower(text), '\s+') as fields
    from lines where file like '%.exc'
)
select distinct
    pos, replace(fields[1], '_', ' ') as form, replace(unnest(fields[2:]), '_', ' ') as base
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
select 3, file, line, format('a pointer to a synset that is not there, {}', address)
from pointers where target_id is null
union all
select 4, file, line, 'a pointer between words that are not there'
from word_pointers where source_key is null or target_key is null
union all
select 5, file, line, format('the index file does not list "{}" in this synset', word)
from words where sense_number is null or lex_id is null
union all
select 6, file, line, format('"{}" is listed in a synset that does not have it', entry)
from sense_order anti join members using (entry, address);
