-- What is left of `runs` once `taken` has used up its tokens, without leftovers of under two.
-- In a run's own query positions, the taken run blocks two stretches: where it lies in the query,
-- and where its place in the gloss falls on that run's diagonal.
create or replace macro clip_runs(runs, taken) as
    list_filter(
        list_transform(
            list_transform(runs, lambda run: clip_run(run, taken.start, -taken.rank)),
            lambda rest: clip_run(rest, taken.start + taken.shift - rest.shift, -taken.rank)
        ),
        lambda kept: kept.rank <= -2
    );
