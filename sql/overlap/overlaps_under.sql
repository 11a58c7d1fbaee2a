-- One row is a text of `texts` (text_id, pos, text) and a synset whose gloss shares tokens with it,
-- given a profile's `settings` and `postings`. A text with a pos is compared only with synsets of
-- that pos.
--
-- The score is the number of shared tokens, plus phrase_bonus for the few pairs that also share a
-- bigram. Each text keeps its `top` best synsets, or all if that is NULL; ties go to the lowest id.
-- Phrases cost more than scores, so they are listed only `with_phrases`.
--
-- This macro must work inside a lateral join. So rows that come from `texts` are never used in a
-- semi or anti join, which DuckDB refuses there, or compared with each other by `in`, which DuckDB
-- 1.5 gets wrong there.
--
-- The query is kept as text because DuckDB 1.1 ignores `materialized` in a macro that a later
-- version stored, and would then plan each step once for every use of it, for minutes.
create or replace macro overlaps_under(texts, settings, postings, top, with_phrases) as table
from query(($$
with queries as materialized (from definition_tokens('{texts}', '{settings}')),

query_tokens as materialized (from numbered_tokens('queries')),

relevant as materialized (
    select *, (token_id::bigint << 32) + occurrence * 256 + ascii(pos) as list_id
    from query_table('{postings}')
    join (
        select distinct token, unnest(if(pos is null, ['n', 'v', 'a', 'r'], [pos])) as pos
        from query_tokens
    ) using (token, pos)
),

matches as materialized (
    select
        text_id, token, list_id,
        row_number() over (partition by text_id order by len(gloss_ids) desc) as length_rank
    from query_tokens
    join relevant using (token, occurrence)
    where query_tokens.pos is null or query_tokens.pos = relevant.pos
),

-- Every repeat of a token in the text is joined to every repeat in a gloss.
followers as (
    select
        text_id, query_tokens.position, following.token_id,
        unnest(gloss_ids) as gloss_id,
        unnest(positions) as gloss_position,
        unnest(next_ids) as next_id
    from query_tokens
    join (select distinct token, token_id from relevant) as following on following.token = next_token
    join relevant on relevant.token = query_tokens.token
    where query_tokens.pos is null or query_tokens.pos = relevant.pos
),

phrase_pairs as materialized (
    select text_id, gloss_id, longest_runs(list(bigram_cell(position, gloss_position))) as runs
    from followers
    where next_id = token_id
    group by text_id, gloss_id
),

-- Summing the (text, gloss) pairs is most of the work, and most pairs come from the longest posting
-- lists. So the longest list of each text is deferred: it is left out of the sum and probed
-- afterwards as a bitmap. A gloss found only in that list scores 1, so only the first `top` of
-- those, which win ties, enter the sum. If `top` glosses share a phrase with the text, and so score
-- at least 4, three lists are deferred, since a gloss found only in those scores at most 3.
phrase_counts as (select text_id, count(*) as glosses from phrase_pairs group by text_id),

lists as materialized (
    select text_id, list_id, length_rank, length_rank <= if(glosses >= {top}, 3, 1) as is_deferred
    from matches
    left join phrase_counts using (text_id)
),

deferred as not materialized (from lists where is_deferred),

long_entries as materialized (
    select list_id, unnest(gloss_ids) as gloss_id
    from relevant
    join (select distinct list_id from deferred) using (list_id)
),

bitmaps as (
    select
        text_id, page,
        any_value(members) filter (length_rank = 1) as first_members,
        any_value(members) filter (length_rank = 2) as second_members,
        any_value(members) filter (length_rank = 3) as third_members
    from deferred
    join (
        select list_id, gloss_id >> 17 as page, bitstring_agg(gloss_id & 131071, 0, 131071) as members
        from long_entries
        group by all
    ) using (list_id)
    group by all
),

first_entries as (
    from long_entries
    qualify {top} is null or row_number() over (partition by list_id order by gloss_id) <= {top}
),

sums as (
    select text_id, gloss_id, sum(points)::int as points
    from (
        select text_id, unnest(gloss_ids) as gloss_id, 1::double as points
        from lists join relevant using (list_id)
        where not is_deferred
        union all
        select text_id, gloss_id, 0 from deferred join first_entries using (list_id)
        union all
        select text_id, gloss_id, phrase_bonus(runs) from phrase_pairs
    )
    group by text_id, gloss_id
),

scores as (
    select
        sums.text_id, gloss_id,
        points
            + coalesce(get_bit(first_members, gloss_id & 131071), 0)
            + coalesce(get_bit(second_members, gloss_id & 131071), 0)
            + coalesce(get_bit(third_members, gloss_id & 131071), 0) as score
    from sums
    left join bitmaps on bitmaps.text_id = sums.text_id and page = gloss_id >> 17
    -- With three lists deferred, a pair with one point so far must be in all three to reach 4.
    where third_members is null or points > 1 or get_bit(third_members, gloss_id & 131071) = 1
),

-- Ordering by a single number lets DuckDB keep a top-k heap per text instead of sorting.
best as materialized (
    from scores
    qualify {top} is null
        or row_number() over (partition by text_id order by gloss_id - score * 4294967296) <= {top}
),

shared_words as (
    select text_id, gloss_id, list(matches.token) as words
    from best
    join matches using (text_id)
    join relevant using (list_id)
    where {with_phrases} and list_contains(gloss_ids, gloss_id)
    group by all
),

described as (
    select
        text_id, gloss_id, score,
        if({with_phrases}, matched_phrases(tokens, coalesce(runs, []), words), null) as phrases
    from best
    join queries using (text_id)
    left join phrase_pairs using (text_id, gloss_id)
    left join shared_words using (text_id, gloss_id)
)

select text_id, synset_id, score, phrases from described join gloss_numbers using (gloss_id)
$$)
    .replace('{texts}', texts)
    .replace('{settings}', settings)
    .replace('{postings}', postings)
    .replace('{top}', coalesce(top::bigint::text, 'null'))
    .replace('{with_phrases}', with_phrases::boolean::text)
);
