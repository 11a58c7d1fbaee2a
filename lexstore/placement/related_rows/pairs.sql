-- One row is a row of `chunk`, another row of the glossary that it may belong under or repeat, and
-- the evidence. features.py describes the columns.
with words as materialized (
    select
        *,
        row_number() over sentence as n,
        -- A taxonomy has no verbs to look up, so participles are recognised by their -ed ending.
        lead(kind in ('content', 'adjective') and not regexp_matches(word, '..[^e]ed$'), 1, false)
            over sentence as phrase_goes_on,
        count(*) filter (kind in ('preposition', 'conjunction', 'pronoun')) over sentence as links,
        -- "A dialect of X" or "an extension of X" names a kind of X, just as "a type of X" does.
        count(*) filter (is_empty or word in (
            'dialect', 'extension', 'implementation', 'superset', 'derivative', 'variation'
        )) over sentence as kind_words
    from definition_words('chunk')
    window sentence as (partition by item order by position)
),

-- Runs of up to five words that end where the definition may name a parent.
phrases as (
    select
        item,
        array_to_string(sentence[opening.n:closing.n], '').replace(' ', '') as phrase,
        opening.n as mention_start,
        closing.n as mention_end,
        opening.links - opening.kind_words - (sentence[1] = 'to')::integer as links_before,
        contains(translate(lower(definition), ';:.', ',,,') || ',', closing.word || ',')
            or not closing.phrase_goes_on as ends_phrase,
        case
            when closing.role = 'genus' then 3
            -- A name may run on past its head, as "bill of fare" does.
            when opening.role = 'genus' and closing.links > opening.links then 3
            -- definition_words gives no role to a word that the wordnet lacks, so a genus is also
            -- recognised by its position.
            when pos = 'v' and sentence[:opening.n - 1] in ([], ['to']) then 3
            when closing.role = 'other' and closing.kind = 'content' and ends_phrase
                and opening.heads <= opening.kind_words and links_before <= 0 then 3
            else list_position(['head', 'second genus'], closing.role)
        end as mention_role
    from (from words anti join stopwords using (word)) as opening
    join (from words anti join stopwords using (word)) as closing using (item)
    join (select item, list(word order by n) as sentence from words group by item) using (item)
    join chunk using (item)
    where closing.n - opening.n between 0 and 4 and mention_role is not null
),

modifiers as (
    select distinct term_words[-2] as word from chunk
),

-- The keys to look for among the names of other rows, and where in this row each one came from.
wanted as (
    select *, unnest([phrase] || [g.stem for g in suffix_guesses(phrase) if g.pos = 'n']) as key
    from phrases
    union all by name
    -- Endings of the term, except after a stop word: "fare" is not the head of "bill of fare".
    select item, array_to_string(term_words[-size:], '') as key, size as term_ending
    from (select *, unnest(range(1, least(len(term_words), 8))) as size from chunk)
    anti join stopwords on word = term_words[-size - 1]
    union all by name
    -- A lion is an animal, so a lion tamer may be an animal tamer.
    select item, broad.form.replace(' ', '') || term_words[-1] as key, true as has_broader_modifier
    from chunk
    join word_senses('modifiers') as narrow on word = term_words[-2]
    join hypernym_closure as above on above.synset_id = narrow.synset_id
    join senses as broad on broad.synset_id = ancestor_id
    where narrow.pos = 'n' and narrow.sense_number <= 2 and broad.sense_number <= 2
    union all by name
    select item, synset_id as key, true as under_its_synset from chunk where operation = 'attach'
    union all by name
    select item, array_to_string(tokenize(short_clauses[1]), '') as key, true as is_reference
    from chunk
    where contains(definition[:length(short_clauses[1]) + 4], short_clauses[1])
),

matches as (
    select wanted.* exclude (key, phrase), names.item as other, kind = 'term' as names_term
    from wanted
    join names using (key)
    where nth <= 8 and names.item <> wanted.item
        and (kind in ('term', 'synset') or kind = 'alias' and not is_a_term)
    qualify mention_end is null or 1 = row_number() over (
        partition by wanted.item, other order by mention_end, mention_start, kind desc
    )
    union all by name
    -- Rows with a name or a rare word in common may be duplicates. Only the later row is flagged.
    select
        own.item,
        theirs.item as other,
        own.kind = 'term' and theirs.kind = 'term' as same_name,
        own.kind = 'alias' and theirs.kind = 'term' as has_its_term_as_alias,
        own.kind = 'term' and theirs.kind = 'alias' as is_its_alias,
        'initials' in (own.kind, theirs.kind) as same_initials
    from (from names semi join chunk using (item)) as own
    join names as theirs using (key)
    where theirs.nth <= 8 and theirs.item < own.item
        and ('term' in (own.kind, theirs.kind) or own.kind = 'rare word')
)

select
    pair.*,
    len(list_intersect(own.content, theirs.content)) as shared_words,
    len(own.content) - shared_words as own_words,
    len(theirs.content) - shared_words as other_words,
    shared_words / sqrt(greatest(len(own.content) * len(theirs.content), 1)) as word_cosine,
    not list_has_all(theirs.content || theirs.term_stems, list_intersect(own.content, own.term_stems))
        as is_contrasted,
    regexp_extract_all(own.term, '\d+') = regexp_extract_all(theirs.term, '\d+') as same_numbers,
    jaro_similarity(lower(own.term), lower(theirs.term)) as term_similarity,
    contains(own.term || own.definition, theirs.term) or theirs.term = lower(theirs.term)
        or (select bool_and(term <> lower(term)) from glossary) as case_agrees,
    if(same_name, null, theirs.wordnet_senses) as wordnet_senses,
    own.pos = 'v' as is_verb,
    own.synset_id = theirs.synset_id as same_answer,
    mention_start - min(mention_start) over (partition by own.item, mention_end) as longer_mention,
    max(mention_role) over (partition by own.item) as best_role,
    max(term_ending) over (partition by own.item) - coalesce(term_ending, 0) as longer_ending,
    count(*) over (partition by own.item, lower(theirs.term)) as homographs,
    max(word_cosine) over (partition by own.item, lower(theirs.term)) - word_cosine as closer_homograph
from (select item, other, max(columns(* exclude (item, other))) from matches group by all) as pair
join chunk as own using (item)
join glossary as theirs on theirs.item = other
where coalesce(own.pos = theirs.pos, true)
order by item, other
