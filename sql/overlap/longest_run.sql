-- The longest stretch of consecutive numbers in a sorted list of bigram_cell values, as a run of
-- tokens. Ties go to the leftmost in the query, and then in the gloss. The size is negated so that
-- list_min picks the longest.
create or replace macro longest_run(sorted) as
    list_min(list_transform(
        list_zip(
            list_filter(sorted, lambda cell, nth: sorted[nth - 1] is distinct from cell - 1),
            list_filter(sorted, lambda cell, nth: sorted[nth + 1] is distinct from cell + 1)
        ),
        lambda ends: {
            'minus_size': (ends[1] - ends[2] - 2)::int,
            'start': cell_start(ends[1]),
            'gloss_start': cell_gloss_start(ends[1])
        }
    ));
