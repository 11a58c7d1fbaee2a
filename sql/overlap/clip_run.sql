-- A run without the `size` query positions from `blocked` on, which cannot lie strictly inside it.
create or replace macro clip_run(run, blocked, size) as
    case
        when run.start < blocked
            then {'rank': greatest(run.rank, run.start - blocked), 'start': run.start, 'shift': run.shift}
        else {
            'rank': run.rank + greatest(0, blocked + size - run.start),
            'start': greatest(run.start, blocked + size),
            'shift': run.shift
        }
    end;
