-- Returns no rows, but raises an error for an unknown space. Other macros union it in as a check.
create or replace macro check_space(space_name) as table
select _names
from (
    select list(_name) as _names, string_agg(_name, ', ' order by _name) as _choices
    from (select space as _name from spaces union select 'minilm')
)
where case
    when space_name is null or list_contains(_names, space_name) then false
    else error(format('There is no embedding space ''{}''. Choose from: {}.', space_name, _choices))
end;
