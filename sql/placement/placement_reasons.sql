-- One row is a chosen candidate, the reasons for it in words, and the definition's phrases that
-- point to it. `chosen_table` has rows of the ranker's evidence, with their operation.
create or replace macro placement_reasons(chosen_table, clue_table, pointer_table) as table
with choices as materialized (
    from query_table(chosen_table)
),

-- A clue counts for the synset that it names, for those below it, and for its parents.
bearings as (
    select item, synset_id, synset_id as named_id, 'itself' as bearing from choices
    union all
    select item, synset_id, ancestor_id, 'above'
    from choices join hypernym_closure using (synset_id)
    union all
    select item, choices.synset_id, hypernyms.synset_id, 'below'
    from choices join hypernyms on parent_id = choices.synset_id
),

wordings (bearing, clue, priority, wording) as (
    values
    ('itself', 'known', 1, '"{}" is already one of its words'),
    ('itself', 'genus', 2, 'the definition''s genus is "{}"'),
    ('itself', 'second genus', 2, 'the definition''s genus is "{}"'),
    ('itself', 'compound', 2, 'the words of "{}" are there'),
    ('itself', 'empty head', 2, 'the definition mentions "{}"'),
    ('itself', 'quality head', 2, 'the definition''s genus is "{}"'),
    ('itself', 'head', 2, 'the definition mentions "{}"'),
    ('itself', 'other', 2, 'the definition mentions "{}"'),
    ('above', 'genus', 2, 'it is a kind of "{}", the definition''s genus'),
    ('itself', 'term head', 3, 'the term''s head is "{}"'),
    ('itself', 'term ending', 3, 'the term ends in "{}"'),
    ('above', 'term head', 3, 'it is a kind of "{}", the term''s head'),
    ('itself', 'derived from term', 4, 'it is related in form to "{}"'),
    ('itself', 'derived from definition', 4, 'it is related in form to "{}"'),
    ('below', 'known', 5, 'another sense of "{}" is under it'),
    ('below', 'genus', 5, '"{}" is under it')
),

best_clues as (
    select distinct on (item, bearings.synset_id, priority)
        item, bearings.synset_id, priority, format(wording, word) as reason,
        if(position > 0, word, null) as phrase
    from bearings
    join (select * exclude (synset_id), synset_id as named_id from query_table(clue_table))
        using (item, named_id)
    join wordings using (bearing, clue)
    order by bearing = 'itself' desc, clue = 'genus' desc, size desc, position, word, clue
),

from_words as (
    select
        item,
        synset_id,
        list(reason order by priority) as word_reasons,
        list(phrase order by priority) filter (phrase is not null) as phrases
    from best_clues
    join choices using (item, synset_id)
    -- A known word is its own head, and a derivation adds nothing to the word itself.
    where not (priority = 3 and known is not null)
        and not (priority = 4 and coalesce(known, mention_position) is not null)
    group by all
),

from_children as (
    select item, parent_id as synset_id, arg_min(name, gloss_rank) as nearest_child
    from query_table(pointer_table)
    join hypernyms using (synset_id)
    join synsets on id = synset_id
    where gloss_rank <= 20
    group by all
)

select
    item,
    synset_id,
    list_filter(
        coalesce(word_reasons, []) || [
            if(is_compromise, 'it is the most central of the likely parents', null),
            if(precedent > 0.3, 'you have placed a similar sense here', null),
            if(operation = 'attach', 'the similar ' || nearest_child || ' is under it', null),
            if(
                operation = 'attach' and genus_cases > 2,
                genus_cases || ' senses with the same genus are under it',
                null
            ),
            if(shared_words > 1, 'its gloss has ' || shared_words || ' of the same words', null),
            format(
                'its meaning is {} ({:.2f})',
                case
                    when definition_cosine >= 0.7 then 'very close'
                    when definition_cosine >= 0.5 then 'close'
                    when definition_cosine >= 0.3 then 'related'
                    else 'distant'
                end,
                definition_cosine
            )
        ],
        lambda reason: reason is not null
    ) as reasons,
    phrases
from choices
left join from_words using (item, synset_id)
left join from_children using (item, synset_id);

comment on macro table placement_reasons is
    'Internal: the reasons for each chosen candidate, in words';
