-- A word's vector in a space, or null if the space lacks the word or holds it as all zeros.
create or replace macro word_vector(typed, space_name) as (
    -- The odd names keep a caller's own columns called word or space from being captured.
    with _stored as not materialized (
        select rowid as _row, space as _space, word as _word, vector as _vector from embeddings
    ),

    _best as (
        select min_by(_row, list_position(vector_spellings(typed), _word)) as _row
        from _stored
        where _space = space_name and _word in (select unnest(vector_spellings(typed)))
    )

    select _vector
    from _stored
    where _row = (select _row from _best) and list_dot_product(_vector, _vector) > 0
);

comment on macro word_vector is 'A word''s vector in a space, or null';
