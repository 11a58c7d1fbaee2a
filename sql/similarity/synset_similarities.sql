-- One row is a row of the table, which has columns id_a and id_b, with its score by the named
-- measure. A pair that the measure does not apply to has no row.
create or replace macro synset_similarities(pair_table, measure) as table
-- Each input row is packed into a struct, so that its column names cannot clash with the measures'.
with measured_pairs as not materialized (
    select whole_row, id_a, id_b from (from query_table(pair_table)) as whole_row
),

scored as (
    select
        whole_row, name_a, name_b,
        case measure
            when 'path' then path
            when 'wup' then wup
            when 'lch' then lch
            when 'resnik' then resnik
            when 'jcn' then jcn
            when 'lin' then lin
        end as score
    from taxonomy_similarities('measured_pairs')
    where measure <> 'lesk'
    union all
    select whole_row, name_a, name_b, lesk
    from measured_pairs
    join extended_overlaps('measured_pairs') using (id_a, id_b)
    where measure = 'lesk'
    union all
    -- A mistyped name is an error even if there is no pair to score.
    select null, null, null, error('The measure must be one of: ' || array_to_string(known, ', '))
    from (select ['path', 'wup', 'lch', 'resnik', 'jcn', 'lin', 'lesk'] as known)
    where list_contains(known, measure) is not true
)

select whole_row.*, name_a, name_b, score from scored where score is not null;

comment on macro table synset_similarities is
    'The named table''s pairs of synsets (id_a, id_b) with their score by a measure';
