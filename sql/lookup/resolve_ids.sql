-- One row is a value of the table's `word` column that is an id, in any spelling, and its synset.
-- `form` is the word that the id names, if it names one.
create or replace macro resolve_ids(word_table) as table
with id_texts as materialized (
    select distinct word, trim(word::text) as id_text
    from query_table(word_table)
    where regexp_matches(word::text, '[\d%-]')
),

unprefixed as (
    select word, id_text from id_texts
    union all
    select word, id_text[length(prefix) + 2:]
    from id_texts, id_prefixes
    where lower(id_text[:length(prefix) + 1]) in (prefix || '-', prefix || ':')
),

-- 02084071-n, 2084071n, n02084071, or any other id as it is stored
addresses as (
    select
        word,
        regexp_extract(
            lower(id_text), '^(?:(\d{4,8})[-.]?([nvasr])|([nvasr])-?(\d{8}))$',
            ['digits', 'letter', 'letter_first', 'digits_last']
        ) as part,
        lpad(part['digits'] || part['digits_last'], 8, '0') || '-' as stem,
        part['letter'] || part['letter_first'] as letter,
        [id_text, stem || letter, stem || replace(letter, 'a', 's')] as ids
    from unprefixed
),

-- dog.n.01, dog.n.1, dog#n#1, and NLTK's name for a sense, car.n.01.automobile
numbered as (
    select
        word,
        regexp_extract(
            replace(lower(id_text), '_', ' '), '^(.+)[.#]([nvasr])[.#](\d{1,4})(?:\.(.+))?$',
            ['form', 'letter', 'number', 'member']
        ) as part
    from id_texts
    where part['form'] <> ''
),

-- With the letter s, a word's satellites are counted apart from its other senses, as NLTK does.
by_number as materialized (
    select word, synset_id, part['form'] as form, part['member'] as member
    from numbered
    join sense_spellings on spelling = plain_spelling(part['form'])
    join (select id as synset_id, pos as synset_pos from synsets) using (synset_id)
    where not is_irregular
        and translate(lower(lemma), '_ς', ' σ') || pos
            = replace(part['form'], 'ς', 'σ') || replace(part['letter'], 's', 'a')
        and (part['letter'] <> 's' or synset_pos = 's')
    qualify part['number']::integer = case part['letter']
        when 's' then dense_rank() over (partition by word order by sense_number)
        else sense_number
    end
),

-- A taxonomy's ids have any shape, and its names are its labels. `misfit` ranks the matches: 0 for
-- the id, 1 for the name, 2 for the id in any case, and 3 for a name such as Amp Story as it is
-- written at the end of its URI.
own_spellings as (
    select
        id,
        unnest(range(4)) as misfit,
        unnest([
            id,
            name,
            nullif(lower(id), lower(name)),
            if(ends_with(id, replace(name, ' ', '')), replace(name, ' ', ''), null)
        ]) as own
    from synsets
    where exists (from wordnet where taxonomy_format is not null)
),

by_own_spelling as (
    select word, arg_min(id, (misfit, id)) as id
    from (
        select word, unnest([trim(word::text), lower(trim(word::text, ' <>'))]) as own,
            unnest([false, true]) as is_loose
        from query_table(word_table)
    )
    join own_spellings using (own)
    where is_loose = (misfit = 2)
    group by word
)

select word, id as synset_id, null as form
from (
    select word, id from (select word, unnest(ids) as id from addresses) join synsets using (id)
    union
    from by_own_spelling
)
union all
select distinct word, synset_id, form from by_number where member = ''
union all
select distinct word, synset_id, member
from by_number
join (select synset_id, form as member from senses) using (synset_id, member)
union all
select distinct word, synset_id, form
from (select word, unnest([id_text, lower(id_text)]) as sense_key from id_texts)
join senses using (sense_key)
union all
select word, id, null
from (
    select word, id_text as ili from id_texts where regexp_full_match(id_text, 'i\d+')
    union all
    select distinct word, ili from id_texts join foreign_ids on form = foreign_id(id_text)
)
join synsets using (ili)
union all
select distinct word, synset_id, null
from query_table(word_table) join own_ids on own_id = trim(word::text)
union all
select distinct word, synset_id, null
from query_table(word_table) join former_ids on former_id = trim(word::text);

comment on macro table resolve_ids is
    'The synset of each id, in any spelling, in the `word` column of the named table';
