-- The one row of profiles with this name. A mistyped name is an error, not an empty result.
create or replace macro profile_named(wanted) as table
select profiles.*
from (values (lower(wanted))) as asked (name)
left join profiles using (name)
cross join (select string_agg(name, ', ' order by name) as choices from profiles)
where coalesce(
    nullif(profiles.name is not null, false),
    error(format('There is no profile called {}. Choose from: {}.', asked.name, choices))
);
