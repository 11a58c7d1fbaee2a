-- One row is an item that was given without a part of speech, and the likeliest one for it.
-- `item_table` has the columns item, term, pos and definition. Signs from the definition's opening
-- and from the term each give every part of speech a chance, and the chances are multiplied.
create or replace macro likeliest_parts_of_speech(item_table) as table
with unsure as materialized (
    select item, term, tokenize(left(definition, 60)) as tokens
    from query_table(item_table)
    where pos is null
),

asked as materialized (
    select item, 'term' as role, term as word from unsure
    union all
    select item, if(tokens[1] = 'to', 'after to', 'opener'), tokens[if(tokens[1] = 'to', 2, 1)]
    from unsure
),

senses_of_asked as materialized (
    from asked join word_senses('asked') using (word)
),

-- How the wordnet's own definitions that open with the same word divide among the parts.
openings as (
    select replace(pos, 's', 'a') as pos, split_part(definition, ' ', 1) as opener, count(*) as uses
    from synsets
    where opener in (select word from asked where role = 'opener')
    group by all
),

endings as (
    select pos, right(form, 3) as ending, count(*) as uses
    from senses
    where ending in (select right(lower(term), 3) from unsure)
    group by all
),

sightings as (
    select item, 'opening' as sign, pos, uses as weight
    from asked join openings on opener = word
    where role = 'opener'
    union all
    -- A definition mostly opens with a word of its own part of speech, but an adjective opens
    -- those of nouns as often, and a participle those of adjectives and nouns.
    select item, 'opening', unnest(case
        when pos = 'v' and match = 'inflected' then ['a', 'n']
        when pos in ('a', 'r') then ['a', 'n']
        else [pos]
    end), (tag_count + 1) / sum(tag_count + 1) over (partition by item)
    from senses_of_asked
    where role = 'opener'
    union all
    select item, 'opening', if(bool_or(pos = 'v' and match = 'exact') or word not in (
        select word from stopwords
    ), 'v', 'r'), 100
    from asked left join senses_of_asked using (item, role, word)
    where role = 'after to'
    group by item, word
    union all
    -- "In a quiet manner" outweighs every other use of "in".
    select item, 'opening', 'r', 100000
    from unsure
    where tokens[1] = 'in' and list_has_any(tokens[3:7], ['manner', 'way', 'fashion'])
    union all
    select item, 'term', pos, 1 + ln(tag_count + 1) from senses_of_asked where role = 'term'
    union all
    select item, 'term', pos, 2 * uses / sum(uses) over (partition by item)
    from unsure join endings on ending = right(lower(term), 3)
),

-- Each sign starts from a small count for every part, so that none can rule a part out alone.
chances as (
    select item, pos, sign, coalesce(sum(weight), 0) + start as chance, prior
    from unsure
    cross join (values ('n', 1.0), ('v', 0.9), ('a', 0.7), ('r', 0.7)) as parts (pos, prior)
    cross join (values ('opening', 0.02), ('term', 0.2)) as signs (sign, start)
    left join sightings using (item, sign, pos)
    group by item, pos, sign, start, prior
)

select distinct on (item) item, pos as likeliest_pos
from chances
group by item, pos, prior
order by item, round(sum(ln(chance)) + ln(prior), 6) desc, pos;

comment on macro table likeliest_parts_of_speech is
    'Internal: the likeliest part of speech of each item in a table that was given without one';
