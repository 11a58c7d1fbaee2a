-- One row is a parent that the wordnet gives to senses like an item: those with the same genus
-- word, or with a name that ends alike. `share` is the part of them that it holds.
create or replace macro placement_habits(item_table, word_table) as table
with item_cues as materialized (
    select item, pos, 'genus' as habit, word as cue
    from query_table(word_table)
    join query_table(item_table) using (item)
    where role in ('genus', 'quality head') and heads = 1
    union all
    select item, pos, 'name', name_ending(lower(term)) from query_table(item_table)
),

-- A rough genus will do for counting, and is ten times as quick to find as definition_words'.
wordnet_cues as (
    select id as synset_id, pos, 'genus' as habit, if(
        pos = 'v',
        split_part(definition, ' ', if(starts_with(definition, 'to '), 2, 1)),
        split_part(
            regexp_replace(
                definition,
                '; | (?:of|in|that|who|which|with|for|used|from|to|on|by|having|made|as|at|where'
                || '|whose|\w+ed (?:by|in|to|with|from|for|on|of|as)) ',
                '|'
            ).split_part('|', 1),
            ' ',
            -1
        )
    ) as cue
    from synsets
    where pos in (select pos from item_cues)
    union all
    select synset_id, pos, 'name', name_ending(form)
    from senses
    where pos in (select pos from item_cues)
),

habits as (
    select
        pos, habit, cue, parent_id,
        count(distinct synset_id) as cases,
        cases / (1 + sum(cases) over (partition by pos, habit, cue)) as share
    from wordnet_cues
    semi join item_cues using (pos, habit, cue)
    join hypernyms using (synset_id)
    group by pos, habit, cue, parent_id
    qualify row_number() over (partition by pos, habit, cue order by cases desc, parent_id) <= 40
)

select item, parent_id as synset_id, habit, cases, share
from item_cues
join habits using (pos, habit, cue);

comment on macro table placement_habits is
    'Internal: the parents of senses that have an item''s genus word or name ending';
