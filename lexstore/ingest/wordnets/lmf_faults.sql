-- The first damaged element of a WN-LMF file, as (line, problem), if there is one. $1 and $2 are
-- the length limits of a word and of a text. One damaged element makes others look wrong, so causes
-- rank first.
with ids as (
    select line, id from Synset union all select line, id from Sense
),

homes (element, home) as (
    values
    ('Lemma', 'LexicalEntry'), ('Sense', 'LexicalEntry'), ('SenseRelation', 'Sense'),
    ('SynsetRelation', 'Synset'), ('Definition', 'Synset')
),

faults (rank, line, problem) as (
    select 1, line, case
        when element in ('Synset', 'Sense') and regexp_full_match(id, '\S+') is not true
            then 'an id that is missing or has a space in it'
        when element in ('Lemma', 'Form') and coalesce(trim(writtenForm, ' _'), '') = ''
            then 'a word with no writtenForm'
        when element = 'Lemma' and length(writtenForm) > $1
            then format('a word past the limit of {:,} characters', $1)
        when element in ('Definition', 'Example') and length(text) > $2
            then format('a text past the limit of {:,} characters', $2)
        when coalesce(not regexp_full_match(partOfSpeech, '[nvasrtcpxu]'), element = 'Lemma')
            then format('"{}" is not a part of speech of WN-LMF', coalesce(partOfSpeech, ''))
        when element = 'Count' and not regexp_full_match(text, '\d{1,7}')
            then 'a <Count> that is not a whole number from 0 to 9,999,999'
        when element like '%Relation' and coalesce(relType, '') = ''
            then 'a relation with no relType'
    end
    from elements
    union all
    select 1, line, format('a <{}> outside a <{}>', element, home)
    from elements
    join homes using (element)
    anti join (select element as home, number as parent from elements) using (home, parent)
    union all
    select 1, max(line), format('a second element with the id "{}"', id)
    from ids group by id having count(id) > 1
    union all
    select 1, line, 'a <LexicalEntry> needs exactly one <Lemma>'
    from LexicalEntry
    where number not in (select parent from Lemma group by all having count(*) = 1)
    union all
    select 2, line, format('a sense of the synset "{}", which is not there', coalesce(synset, ''))
    from Sense anti join Synset as stated on stated.id = synset
    union all
    select 2, line, format('a relation to "{}", which is not there', coalesce(target, ''))
    from (
        from SynsetRelation anti join Synset on id = target
        union all
        from SenseRelation anti join ids on id = target
    )
)

select line, problem from faults where problem is not null order by rank, line, problem limit 1;
