-- A word's vector in a space, or null if the space lacks the word or holds it as all zeros.
create or replace macro word_vector(typed, space_name) as (
    -- The odd names keep a caller's own columns called word or space from being captured.
    with _spellings as (
        select
            unnest(vector_spellings(typed)) as _word,
            generate_subscripts(vector_spellings(typed), 1) as _preference
    ),

    -- Matching on the words alone first leaves the vectors of all other words unread.
    _best as (
        select min_by(_row, _preference) as _row
        from _spellings
        join (select rowid as _row, space as _space, word as _word from embeddings) using (_word)
        where _space = space_name
    )

    select case when list_dot_product(_vector, _vector) > 0 then _vector end
    from _best
    join (select rowid as _row, vector as _vector from embeddings) using (_row)
    union all
    select null from check_space(space_name)
);

comment on macro word_vector is 'A word''s vector in a space, or null';
