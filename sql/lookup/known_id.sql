-- The id that was found for the one that was asked for. If none was, that is an error, as an empty
-- result would pass for an answer. A null asks for nothing, and stays null.
create or replace macro known_id(asked_id, found_id) as
    case
        when found_id is not null or asked_id is null then found_id
        else error(format(
            'There is no synset with the id ''{}''. lookup() finds the synsets of a word. A table '
                || 'must hold ids as they are stored, and not names such as dog.n.01: '
                || 'resolve_id() turns an id in any spelling into the stored one, or into null.',
            asked_id::text
        ))
    end;
