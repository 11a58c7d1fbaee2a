-- The schema from which macros read the store's tables, with its database, as it is written in SQL.
-- A macro cannot ask DuckDB which database it is in. So this is the last database in search_path,
-- the in-memory one aside, or the current database if search_path names no other.
create or replace macro lexstore_schema() as coalesce(
    list_filter(
        regexp_extract_all(current_setting('search_path'), '(?:"[^"]*"|[^,"])+'),
        lambda entry: ends_with(entry, '.main') and entry not in ('memory.main', 'temp.main')
    )[-1].regexp_replace('^([^"]*)\.main$', '"\1".main'),
    '"' || replace(current_database(), '"', '""') || '".main'
);
