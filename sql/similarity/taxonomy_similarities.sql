-- One row is a row of the table, which has columns id_a and id_b, with the six measures that rest
-- on the hierarchy. Pairs of different parts of speech have no row.
create or replace macro taxonomy_similarities(pair_table) as table
with stored_lineages as not materialized (from lineages)

from taxonomy_measures(pair_table, 'stored_lineages');

comment on macro table taxonomy_similarities is
    'The named table''s pairs (id_a, id_b) with path, wup, lch, resnik, jcn and lin';
