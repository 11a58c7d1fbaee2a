-- The first damaged element of a WN-LMF file, as (line, problem), if there is one. Each kind of
-- element is a table here. One damaged element makes others look wrong, so causes rank before
-- their effects.
with ids as (
    select line, id from Synset union all select line, id from Sense
),

links as (
    from SynsetRelation union all from SenseRelation
),

misplaced (line, element, home) as (
    select line, 'Lemma', 'LexicalEntry' from Lemma where parent not in (select number from LexicalEntry)
    union all
    select line, 'Sense', 'LexicalEntry' from Sense where parent not in (select number from LexicalEntry)
    union all
    select line, 'SenseRelation', 'Sense' from SenseRelation where parent not in (select number from Sense)
    union all
    select line, 'SynsetRelation', 'Synset' from SynsetRelation where parent not in (select number from Synset)
    union all
    select line, 'Definition', 'Synset' from Definition where parent not in (select number from Synset)
),

faults (rank, line, problem) as (
    select 1, line, format('a <{}> outside a <{}>', element, home) from misplaced
    union all
    select 1, line, 'an id that is missing or has a space in it'
    from ids where regexp_full_match(id, '\S+') is not true
    union all
    select 1, max(line), format('a second element with the id "{}"', id)
    from ids where id is not null group by id having count(*) > 1
    union all
    select 1, any_value(entry.line), 'a <LexicalEntry> needs exactly one <Lemma>'
    from LexicalEntry as entry
    left join Lemma on Lemma.parent = entry.number
    group by entry.number having count(Lemma.number) <> 1
    union all
    select 1, line, 'a word with no writtenForm'
    from (select line, writtenForm from Lemma union all select line, writtenForm from Form)
    where coalesce(trim(writtenForm, ' _'), '') = ''
    union all
    select 1, line, format('a word past the limit of {:,} characters', getvariable('longest_lemma'))
    from Lemma where length(writtenForm) > getvariable('longest_lemma')
    union all
    select 1, line, format('a text past the limit of {:,} characters', getvariable('longest_text'))
    from (from Definition union all from Example) where length(text) > getvariable('longest_text')
    union all
    select 1, line, format('"{}" is not a part of speech of WN-LMF', coalesce(partOfSpeech, ''))
    from (
        select line, partOfSpeech from Lemma
        union all
        select line, partOfSpeech from Synset where partOfSpeech is not null
    )
    where regexp_full_match(partOfSpeech, '[nvasrtcpxu]') is not true
    union all
    select 1, line, 'a <Count> that is not a whole number from 0 to 9,999,999'
    from Count where not regexp_full_match(text, '\d{1,7}')
    union all
    select 1, line, 'a relation with no relType' from links where coalesce(relType, '') = ''
    union all
    select 2, Sense.line, format('a sense of the synset "{}", which is not there', coalesce(Sense.synset, ''))
    from Sense anti join Synset on Synset.id = Sense.synset
    union all
    select 2, link.line, format('a relation to "{}", which is not there', coalesce(target, ''))
    from (
        from SynsetRelation anti join Synset on id = target
        union all
        from SenseRelation anti join ids on id = target
    ) as link
)

select line, problem from faults order by rank, line limit 1;
