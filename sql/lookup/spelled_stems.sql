-- One row is a spelling and a stem that it leads to, best first. The table has the columns of
-- sense_spellings. When it is sorted by stem, the stem's senses are its rows from `start` up to but
-- not including `stop`. This precomputes spelling_matches for all words, by adding suffixes where
-- that macro strips them.
create or replace macro spelled_stems(spelling_table) as table
with counted as (
    select
        spelling, is_irregular, pos, lower(lemma) as base, any_value(false_forms) as false_forms,
        sum(tag_count + 1)::integer as occurrences, count(*)::integer as size
    from query_table(spelling_table)
    group by all
),

stems as materialized (
    select
        spelling, is_irregular, pos, base, false_forms, occurrences,
        sum(size) over (
            order by spelling, is_irregular, pos, base rows unbounded preceding
        )::integer as stop,
        size
    from counted
),

-- A phrase inflects its last word or its first.
heads as (
    select *, spelling as head, '' as tail from stems
    union all
    select *, split_part(spelling, ' ', 1) as head, spelling[length(head) + 1:]
    from stems
    where contains(spelling, ' ')
),

rules as materialized (
    select rule[1] as pos, rule[2] as suffix, rule[3] as ending
    from (select unnest(suffix_rules()) as rule)
),

suffixed as (
    select *, left(head, length(head) - length(ending)) || suffix as inflected
    from heads
    join rules using (pos)
    where ends_with(head, ending) and not is_irregular
)

select typed, stop - size as start, stop, is_inflected
from (
    select spelling as typed, is_irregular as is_inflected, * from stems
    union all by name
    select inflected || tail as typed, true as is_inflected, *
    from suffixed
    where may_have_suffix(inflected)
        and (false_forms = '' or not contains(false_forms, '|' || typed || '|'))
)
order by
    typed,
    case when is_inflected then inflection_order(typed, spelling, pos, occurrences) else 0 end,
    instr('nvar', pos), base, stop;
