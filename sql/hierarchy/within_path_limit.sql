-- True, or an error if a synset has too many paths to list.
create or replace macro within_path_limit(end_id, path_count) as
    case
        when path_count <= 10000 then true
        else error(
            'The synset ' || end_id || ' has more than 10,000 paths to a root, which is the limit. '
                || 'Its ancestors can still be listed.'
        )
    end;
