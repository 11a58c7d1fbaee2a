-- A list of words as a profile's tokens: the words themselves, or their letters run together and
-- cut into threes. At most `size` tokens are kept, or all if it is NULL.
create or replace macro as_units(words, unit, size) as
    case unit
        when 'trigram' then regexp_extract_all(
            left(replace(array_to_string(words, ''), '_', ''), coalesce(3 * size::bigint, 2147483647)),
            '..?.?'
        )
        else words[:coalesce(size, -1)]
    end;
