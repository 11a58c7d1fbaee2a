-- One row is a stem, and the inflections that the suffix rules would wrongly take for forms of it.
--
-- A listed exception overrides the rules: "bed" is not a form of "be", nor "dying" of "dye". Unless
-- it is listed as its own base, it is still a form of a stem that ends in a silent e or a double
-- letter, which English inflects just as the rules do: "ellipses" of "ellipse", "putting" of "putt".
create or replace table ingested_false_forms as
select pos, guess.stem as spelling, '|' || string_agg(distinct inflected, '|') || '|' as false_forms
from (select *, unnest(suffix_guesses(inflected)) as guess from ingested_inflections)
where guess.pos = pos and (
    inflected = base
    or not (regexp_matches(guess.stem, '[^aeiouy]e$') or guess.stem[-1] = guess.stem[-2])
)
group by all;

comment on table ingested_false_forms is 'Internal: where listed inflections override the suffix rules';
