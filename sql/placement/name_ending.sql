-- The last word of a compound, or the last four letters of a single word.
create or replace macro name_ending(form) as
    if(contains(form, ' '), ' ' || split_part(form, ' ', -1), right(form, 4));

comment on macro name_ending is
    'Internal: the last word of a compound, or a word''s last four letters';
