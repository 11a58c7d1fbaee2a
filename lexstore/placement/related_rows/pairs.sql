-- One row is a row of `chunk`, another row of the glossary that it may belong under or repeat, and
-- the evidence. features.py describes the columns.
with words as materialized (
    select
        *,
        row_number() over sentence as n,
        min(position) filter (role = 'genus') over (partition by item) - position as words_to_genus,
        lead(kind, 1, 'end') over sentence as next_kind,
        count(*) filter (kind in ('preposition', 'conjunction', 'pronoun')) over sentence as links,
        -- What is a dialect or an extension of something is a kind of it, like "a type of" it.
        count(*) filter (role = 'empty head' or word in (
            'kind', 'kinds', 'type', 'types',
            'dialect', 'extension', 'implementation', 'superset', 'derivative', 'variation'
        )) over sentence as kind_words
    from definition_words('chunk')
    window sentence as (partition by item order by position)
),

phrases as (
    select
        item,
        array_to_string(sentence[opening.n:closing.n], '').replace(' ', '') as phrase,
        opening.n as mention_start,
        closing.n as mention_end,
        opening.links - opening.kind_words - (sentence[1] = 'to')::integer as links_before,
        opening.kind_words as kind_words_before,
        contains(translate(lower(definition), ';:.', ',,,') || ',', closing.word || ',')
            as ends_clause,
        case
            when closing.role = 'genus' then 3
            -- A name may run on past its head, as "bill of fare" does.
            when opening.role = 'genus' and closing.links > opening.links then 3
            -- A word that the wordnet lacks is never marked, even where a genus would stand.
            when pos = 'v' and sentence[:opening.n - 1] in ([], ['to']) then 3
            when closing.role = 'other' and closing.kind = 'content'
                and opening.heads <= opening.kind_words and links_before <= 0
                and (ends_clause or closing.next_kind not in ('content', 'adjective')) then 3
            else list_position(['head', 'second genus'], closing.role)
        end as mention_role,
        if(mention_role = 3, 0, nullif(greatest(closing.words_to_genus, 0), 0)) as words_to_genus,
        list_position(['content', 'adjective', 'participle', 'coordinator'], closing.next_kind)
            as next_kind
    from (from words anti join stopwords using (word)) as opening
    join (from words anti join stopwords using (word)) as closing using (item)
    join (select item, list(word order by n) as sentence from words group by item) using (item)
    join chunk using (item)
    where closing.n - opening.n between 0 and 4
),

modifiers as (
    select distinct term_words[-2] as word from chunk
),

-- A lion is an animal, so a lion tamer may be an animal tamer.
broader_modifiers as (
    select word, broad.form, min(distance) as distance
    from word_senses('modifiers') as narrow
    join hypernym_closure using (synset_id)
    join senses as broad on broad.synset_id = ancestor_id
    where narrow.pos = 'n' and narrow.sense_number <= 2 and broad.sense_number <= 2 and distance > 0
    group by all
),

term_cuts as (
    select item, term_words, unnest(range(1, least(len(term_words), 8))) as cut from chunk
),

clues as (
    select *, unnest([phrase] || [g.stem for g in suffix_guesses(phrase) if g.pos = 'n']) as key
    from phrases
    union all by name
    select item, array_to_string(term_words[-cut:], '') as key, cut as term_ending from term_cuts
    union all by name
    select item, array_to_string(term_words[:cut], '') as key, cut as term_opening from term_cuts
    union all by name
    select item, array_to_string(term_words[:cut - 1] || term_words[cut + 1:], '') as key,
        true as term_less_a_word
    from term_cuts
    union all by name
    select item, word || head as key, true as is_recombined
    from (select item, word from words union select item, unnest(term_words) from chunk)
    join (
        select item, word as head from words where role = 'genus'
        union select item, term_words[-1] from chunk
    ) using (item)
    union all by name
    select item, form.replace(' ', '') || term_words[-1] as key, distance as modifier_distance
    from chunk join broader_modifiers on word = term_words[-2]
    union all by name
    select item, synset_id as key, true as under_its_synset from chunk where operation = 'attach'
    union all by name
    select item, array_to_string(tokenize(first_clause), '') as key, true as is_reference
    from chunk
    where contains(definition[:length(first_clause) + 4], first_clause)
),

matches as (
    select clues.* exclude (key, phrase), names.item as other, kind = 'term' as names_term
    from clues
    join names using (key)
    where nth <= 8 and names.item <> clues.item
        and (kind in ('term', 'synset') or kind = 'alias' and not is_a_term)
    qualify mention_end is null or 1 = row_number() over (
        partition by clues.item, other order by mention_end, mention_start, kind desc
    )
    union all by name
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
),

compared as (
    select
        pair.*,
        len(list_intersect(own.content, theirs.content)) as shared_words,
        len(own.content) - shared_words as own_words,
        len(theirs.content) - shared_words as other_words,
        shared_words / sqrt(greatest(len(own.content) * len(theirs.content), 1)) as word_cosine,
        list_has_any(own.term_words, theirs.content) as is_mentioned_back,
        [w for w in own.term_words if w in own.content and w not in theirs.content || theirs.term_words]
            <> [] as is_contrasted,
        regexp_extract_all(own.term, '\d+') = regexp_extract_all(theirs.term, '\d+') as same_numbers,
        jaro_similarity(lower(own.term), lower(theirs.term)) as term_similarity,
        contains(own.term || own.definition, theirs.term) or theirs.term = lower(theirs.term)
            or (select bool_and(term <> lower(term)) from glossary) as case_agrees,
        if([] in (own.labels, theirs.labels), null, list_has_any(own.labels, theirs.labels))
            as shares_label,
        if(same_name, null, theirs.wordnet_senses) as wordnet_senses,
        own.pos = 'v' as is_verb,
        own.synset_id = theirs.synset_id as same_answer,
        own.confidence as own_confidence,
        theirs.confidence as other_confidence,
        theirs.term as other_term
    from (select item, other, max(columns(* exclude (item, other))) from matches group by all) as pair
    join chunk as own using (item)
    join glossary as theirs on theirs.item = other
    where coalesce(own.pos = theirs.pos, true)
)

select
    *,
    mention_start - min(mention_start) over (partition by item, mention_end) as longer_mention,
    mention_end - min(mention_end) over (partition by item) as earlier_mention,
    max(mention_role) over (partition by item) as best_role,
    max(term_ending) over (partition by item) - coalesce(term_ending, 0) as longer_ending,
    count(*) over homographs as homographs,
    max(word_cosine) over homographs - word_cosine as closer_homograph
from compared
window homographs as (partition by item, lower(other_term))
order by item, other
