-- One row is a row of the table, which has columns id_a and id_b, with its score by the named
-- measure. A pair that the measure does not apply to has no row.
create or replace macro synset_similarities(pair_table, measure) as table
with measured_pairs as not materialized (from query_table(pair_table)),

scored as (
    select
        * exclude (path, wup, lch, resnik, jcn, lin),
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
    union all by name
    select * exclude (lesk), lesk as score
    from measured_pairs
    join extended_overlaps('measured_pairs') using (id_a, id_b)
    where measure = 'lesk'
    union all by name
    -- A mistyped name is an error even if there is no pair to score.
    select error('The measure must be path, wup, lch, resnik, jcn, lin or lesk')::double as score
    where (measure in ('path', 'wup', 'lch', 'resnik', 'jcn', 'lin', 'lesk')) is not true
)

from scored where score is not null;

comment on macro table synset_similarities is
    'The named table''s pairs of synsets (id_a, id_b) with their score by a measure';
