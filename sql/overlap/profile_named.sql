-- The one row of profiles with this name. A mistyped name is an error, not an empty result.
create or replace macro profile_named(wanted) as table
select profiles.*
from (values (lower(wanted))) as asked (name)
left join profiles using (name)
where coalesce(
    nullif(profiles.name is not null, false),
    error(format('There is no profile called {}. The profiles view lists them.', asked.name))
);
