"""Installing the views, macros and materialised views of sql/ in a store.

Each file is named after the one object that it creates, and runs after the files whose names it
mentions. A file that creates a table is a materialised view, which `refresh` brings up to date.
Views and macros are rewritten on the way in: see private_names.py.

A change of a few concepts needs only a partial refresh. A table whose SQL reads `stale_synsets` has
only the rows with those synset ids replaced. A table whose inputs did not change is skipped, and so
is one whose name starts with ingested_, unless the caller says that it is outdated.
"""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cache
from graphlib import TopologicalSorter

from duckdb import DuckDBPyConnection, StatementType

from lexstore.db import private_names
from lexstore.db.depth_limit import check_depth
from lexstore.errors import LexstoreError
from lexstore.package_files import source_folder
from lexstore.version import VERSION

STALE = "stale_synsets"
FILLED_ON_DEMAND = {"gloss_postings"}


@cache
def sources() -> dict[str, str]:
    """The SQL of each object, by name."""
    folder = source_folder("sql")
    return {path.stem: path.read_text("utf-8") for path in sorted(folder.glob("*/*.sql"))}


@cache
def derived_tables() -> list[str]:
    """The names of the materialised views, in dependency order."""
    return [name for name in _dependencies() if _kind(sources()[name]) == "table"]


def installed(connection: DuckDBPyConnection) -> dict[str, str]:
    return dict(connection.execute("select name, source from sql_objects").fetchall())


def definitions(connection: DuckDBPyConnection) -> dict[str, str]:
    """DuckDB's own text for each table, view and macro that the store has now, by name.

    The text of a view or macro includes that of its private macro.
    """
    found = connection.execute("""
        select lower(name), string_agg(sql, ';' order by sql) from (
            select database_name, schema_name, table_name as name, sql from duckdb_tables()
            union all select database_name, schema_name, view_name, sql from duckdb_views()
            union all
            select database_name, schema_name, function_name, macro_definition
            from duckdb_functions()
        )
        where database_name = 'store' and schema_name = 'main'
        group by all
    """)
    texts = dict(found.fetchall())
    return {name: text + texts.get(private_names.PREFIX + name, "") for name, text in texts.items()}


def install(connection: DuckDBPyConnection) -> set[str]:
    """Rebuild the objects whose SQL has changed, and their dependants. Return their names."""
    changed = _record_changes(connection)
    _create(connection, changed)
    return changed


def refresh(connection: DuckDBPyConnection, only: Collection[str] | None = None) -> None:
    """Rebuild the objects named in `only`, or all of them, after their input tables changed."""
    if only is None or "hypernym_closure" in only:
        check_depth(connection)
    _create(connection, _record_changes(connection) | set(sources() if only is None else only))


def refresh_synsets(
    connection: DuckDBPyConnection, stale: str, changed: set[str], outdated: set[str]
) -> None:
    """A partial `refresh` after a change to the tables named in `changed`.

    `stale` selects the affected synset ids. `outdated` names the ingested_ tables to compute again.
    """
    ingested = {name for name in derived_tables() if name.startswith("ingested_")}
    whole = outdated | {name for name in derived_tables() if _inputs(name) & outdated}
    with _stale(connection, stale):
        if "relations" in changed:
            check_depth(connection, changed_synsets=len(connection.table(STALE)))
        for name in derived_tables():
            if _inputs(name) & changed and name not in ingested | whole:
                _refresh_stale_rows(connection, name)
    _create(connection, whole)


def _refresh_stale_rows(connection: DuckDBPyConnection, table: str) -> None:
    source = sources()[table]
    if table in FILLED_ON_DEMAND:
        connection.execute(f"delete from {table}")
        return
    connection.execute(f"delete from {table} where synset_id in (from {STALE})")
    for statement in connection.extract_statements(source):
        if statement.type == StatementType.INSERT:
            connection.execute(statement)


def _record_changes(connection: DuckDBPyConnection) -> set[str]:
    """Drop what has changed in sql/, and return the objects that must be made again."""
    before = installed(connection)
    changed = {name for name in before | sources() if before.get(name) != sources().get(name)}
    if not changed:
        return changed
    refuse_to_replace_users_objects(connection, changed - before.keys())
    for name in changed & before.keys():
        connection.execute(f"drop {_kind(before[name])} if exists {name}")
        connection.execute(f"drop macro if exists {private_names.PREFIX}{name}")
    connection.execute("delete from sql_objects")
    connection.execute(
        "insert into sql_objects select unnest($1), unnest($2), $3",
        [list(sources()), list(sources().values()), VERSION],
    )
    for name, needed in _dependencies().items():
        if needed & changed:
            changed.add(name)
    return changed


def _create(connection: DuckDBPyConnection, names: set[str]) -> None:
    if names:
        with _stale(connection, "select id from synsets"):
            for name in filter(names.__contains__, _dependencies()):
                connection.execute(_statements(name))


@cache
def _statements(name: str) -> str:
    """The SQL that installs an object."""
    source = sources()[name]
    if _kind(source) == "table":
        return source
    return private_names.statements(name, source, _kinds())


@cache
def _kinds() -> dict[str, str]:
    """'table', 'view' or 'macro' for each of the store's names that a file of sql/ may use."""
    from lexstore.db.schema import metadata

    installed_kinds = {name: _kind(source) for name, source in sources().items()}
    return dict.fromkeys(metadata.tables, "table") | installed_kinds


@contextmanager
def _stale(connection: DuckDBPyConnection, query: str) -> Iterator[None]:
    connection.execute(f"create temp table {STALE} (synset_id) as {query}")
    yield
    connection.execute(f"drop table temp.{STALE}")


@cache
def _dependencies() -> dict[str, set[str]]:
    """Map each object to the objects that its SQL mentions. The keys are in dependency order."""
    needs = {name: _mentions(source) - {name} for name, source in sources().items()}
    for name in needs.keys() - private_names.UNCHANGED:
        needs[name].add(private_names.SCHEMA_MACRO)
    return {name: needs[name] for name in TopologicalSorter(needs).static_order()}


@cache
def _inputs(name: str) -> set[str]:
    """Every name that an object's SQL has, or that of the objects that it rests on."""
    own = set(re.findall(r"\w+", _definition(sources()[name]))) - {name}
    return own.union(*map(_inputs, _dependencies()[name]))


def refuse_to_replace_users_objects(connection: DuckDBPyConnection, names: set[str]) -> None:
    if taken := sorted(names & definitions(connection).keys()):
        raise LexstoreError(
            f"This version of lexstore needs the name {taken[0]}, and the store has a table, view "
            "or macro of yours called that. Rename it in any DuckDB client and try again."
        )


def _definition(source: str) -> str:
    return re.sub(r"--.*", "", source).partition("comment on ")[0]


def _kind(source: str) -> str:
    """'table', 'view' or 'macro': the word after 'create or replace'."""
    return _definition(source).split()[3]


def _mentions(source: str) -> set[str]:
    return set(re.findall(r"(?<![\w.])\w+", _definition(source))) & sources().keys()
