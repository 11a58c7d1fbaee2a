-- The longest stretches of consecutive numbers in a list of bigram_cell values, as runs of tokens.
-- `rank` is minus the length, so that the smallest run is the one to take first.
create or replace macro maximal_runs(cells) as
    list_transform([list_sort(cells)], lambda sorted: list_transform(
        list_zip(
            list_filter(sorted, lambda cell, nth: sorted[nth - 1] is distinct from cell - 1),
            list_filter(sorted, lambda cell, nth: sorted[nth + 1] is distinct from cell + 1)
        ),
        lambda ends: {
            'rank': (ends[1] - ends[2] - 2)::int,
            'start': cell_start(ends[1]),
            'shift': cell_shift(ends[1])
        }
    ))[1];
