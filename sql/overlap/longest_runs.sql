-- The phrases of two or more tokens that the overlap score counts, as {size, start} in the query.
--
-- `cells` lists the shared bigrams as bigram_cell values. The longest run is taken first, the
-- bigrams that have one of its tokens on either side are dropped, and so on.
--
-- list_transform([x], lambda name: ...)[1] names a value, which a scalar macro cannot otherwise do.
create or replace macro longest_runs(cells) as
    list_transform([cells], lambda found: case
        when len(found) = 0 then []
        when len(found) = 1 then [{'size': 2, 'start': cell_start(found[1])}]
        else list_reduce(
            -- list_reduce serves as a loop: the first element is the state, and each later one is
            -- an iteration. A phrase uses up at least one position on each side, which bounds their
            -- number.
            list_resize(
                [{'free': list_sort(found), 'taken': []::struct(size int, start int)[]}],
                1 + least(
                    list_unique(list_transform(found, lambda cell: cell_start(cell))),
                    list_unique(list_transform(found, lambda cell: cell_gloss_start(cell)))
                )
            ),
            lambda state, step: case
                when len(state.free) = 0 then state
                else list_transform([longest_run(state.free)], lambda best: {
                    'free': list_filter(state.free, lambda other:
                        cell_start(other) - best.start not between -1 and -best.minus_size - 1
                        and cell_gloss_start(other) - best.gloss_start not between -1 and -best.minus_size - 1
                    ),
                    'taken': list_append(state.taken, {'size': -best.minus_size, 'start': best.start})
                })[1]
            end
        ).taken
    end)[1];
