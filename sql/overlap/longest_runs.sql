-- The phrases of two or more tokens that the overlap score counts, as {size, start} in the query.
--
-- `cells` lists the shared bigrams as bigram_cell values. The longest run is taken first (ties:
-- leftmost in the query, then in the gloss), the others are clipped to the tokens still free, and
-- so on. No run is longer than the one just taken, so clipping trims its ends and cannot split it.
--
-- list_transform([x], lambda name: ...)[1] names a value, which a scalar macro cannot otherwise do.
create or replace macro longest_runs(cells) as
    list_transform([cells], lambda found: case
        when len(found) = 0 then []
        when len(found) = 1 then [{'size': 2, 'start': cell_start(found[1])}]
        else list_reduce(
            -- The first element is the state. Each later one is a step, and each phrase uses up at
            -- least one position of the query and one of the gloss.
            list_resize(
                [{'open': maximal_runs(found), 'taken': []::struct(size int, start int)[]}],
                1 + least(
                    list_unique(list_transform(found, lambda cell: cell_start(cell))),
                    list_unique(list_transform(found, lambda cell: cell_start(cell) + cell_shift(cell)))
                )
            ),
            lambda state, step: case
                when len(state.open) = 0 then state
                else list_transform([list_min(state.open)], lambda best: {
                    'open': clip_runs(state.open, best),
                    'taken': list_append(state.taken, {'size': -best.rank, 'start': best.start})
                })[1]
            end
        ).taken
    end)[1];
