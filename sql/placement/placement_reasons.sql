-- One row is a chosen candidate, the reasons for it in words, and the definition's phrases that
-- point to it. `chosen_table` has rows of the ranker's evidence, with their operation.
create or replace macro placement_reasons(chosen_table, word_match_table) as table
with choices as materialized (
    from query_table(chosen_table)
),

-- A word counts for the synset that it names, for those below it, and for its parents.
relatives as (
    select item, synset_id, synset_id as named_id, 'itself' as kinship from choices
    union all
    select item, synset_id, ancestor_id, 'above'
    from choices join hypernym_closure using (synset_id)
    union all
    select item, choices.synset_id, hypernyms.synset_id, 'below'
    from choices join hypernyms on parent_id = choices.synset_id
),

wordings (kinship, role, priority, wording) as (
    values
    ('itself', 'known', 1, '"{}" is already one of its words'),
    ('itself', 'narrow', 1, '"{}" is a narrow synonym of it'),
    ('itself', 'broad', 1, '"{}" is a broad synonym of it'),
    ('itself', 'related', 1, '"{}" is a related synonym of it'),
    ('itself', 'alias', 1, 'the term is another name for "{}"'),
    ('itself', 'whole clause', 2, 'the definition amounts to "{}"'),
    ('itself', 'genus', 2, 'the definition''s genus is "{}"'),
    ('itself', 'second genus', 2, 'the definition''s genus is "{}"'),
    ('itself', 'empty head', 2, 'the definition mentions "{}"'),
    ('itself', 'quality head', 2, 'the definition''s genus is "{}"'),
    ('itself', 'head', 2, 'the definition mentions "{}"'),
    ('itself', 'other', 2, 'the definition mentions "{}"'),
    ('above', 'genus', 2, 'it is a kind of "{}", the definition''s genus'),
    ('itself', 'term head', 3, 'the term''s head is "{}"'),
    ('itself', 'term ending', 3, 'the term ends in "{}"'),
    ('above', 'term head', 3, 'it is a kind of "{}", the term''s head'),
    ('itself', 'derived', 4, 'it is related in form to "{}"'),
    ('below', 'known', 5, 'another sense of "{}" is under it'),
    ('below', 'genus', 5, '"{}" is under it')
),

best_words as (
    select distinct on (item, relatives.synset_id, priority)
        item, relatives.synset_id, priority, format(wording, word) as reason,
        if(position > 0, word, null) as phrase
    from relatives
    join (select * exclude (synset_id), synset_id as named_id from query_table(word_match_table))
        using (item, named_id)
    join wordings using (kinship, role)
    order by kinship = 'itself' desc, role in ('known', 'genus', 'narrow', 'broad', 'related') desc,
        size desc, position, word, role
),

from_words as (
    select
        item,
        synset_id,
        string_agg(reason, '; ' order by priority) as word_reasons,
        list(phrase order by priority) filter (phrase is not null) as phrases
    from best_words
    join choices using (item, synset_id)
    -- Drop redundant reasons: the term's head if the synset has the whole term, and a derived form
    -- if the term or the definition names the synset directly.
    where not (priority = 3 and known is not null)
        and not (priority = 4 and coalesce(known, mention_position) is not null)
    group by all
)

select
    item,
    synset_id,
    case
        when definition_cosine >= 0.7 then 'very close'
        when definition_cosine >= 0.5 then 'close'
        when definition_cosine >= 0.3 then 'related'
        else 'distant'
    end as closeness,
    concat_ws(
        '; ',
        word_reasons,
        if(precedent > 0.3, 'you have placed a similar sense here', null),
        if(operation = 'attach', 'the similar ' || child.name || ' is under it', null),
        if(shared_words > 1, 'its gloss has ' || shared_words || ' of the same words', null),
        format('its meaning is {} ({:.2f})', closeness, definition_cosine),
        if(has_definition, null, 'judged by the name alone')
    ) as reasons,
    phrases
from choices
left join from_words using (item, synset_id)
left join synsets as child on child.id = if(nearest_child_rank <= 20, nearest_child_id, null);

comment on macro table placement_reasons is
    'Internal: the reasons for each chosen candidate, in words';
