"""Installing the views, macros and materialised views of sql/ in a store.

A file is named after the one object it creates. A file that creates a table is a materialised
view, which `refresh` brings up to date. If its rows are those of the table `stale_synsets`, by a
column synset_id, it can be refreshed for a few synsets; any other is made again whole. The order
comes from the names that each file mentions.
"""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cache
from graphlib import TopologicalSorter
from importlib import import_module
from pathlib import Path

from duckdb import DuckDBPyConnection, StatementType

from lexstore.db.connect import first_row
from lexstore.errors import LexstoreError
from lexstore.version import VERSION

STALE = "stale_synsets"


@cache
def sources() -> dict[str, str]:
    """The SQL of each object, by name."""
    folder = Path(import_module("lexstore.sql").__path__[0])
    return {path.stem: path.read_text("utf-8") for path in sorted(folder.glob("*/*.sql"))}


def installed(connection: DuckDBPyConnection) -> dict[str, str]:
    return dict(connection.execute("select name, source from sql_objects").fetchall())


def install(connection: DuckDBPyConnection) -> None:
    """Make the store's objects those of sql/, rebuilding only what a change can have reached."""
    _create(connection, _record_changes(connection))


def refresh(connection: DuckDBPyConnection, only: Collection[str] | None = None) -> None:
    """Recompute the materialised views of these names, or all, after what they read has changed."""
    _create(connection, _record_changes(connection) | set(only or _materialised()))


def refresh_synsets(connection: DuckDBPyConnection, stale: str) -> None:
    """As `refresh`, if no rows can differ but those of the synset ids that the query gives."""
    with _stale(connection, stale):
        for name in _materialised():
            if STALE not in _definition(source := sources()[name]):
                connection.execute(source)
                continue
            connection.execute(f"delete from {name} where synset_id in (from {STALE})")
            for statement in connection.extract_statements(source):
                if statement.type == StatementType.INSERT:
                    connection.execute(statement)


def wordnet_fingerprint(connection: DuckDBPyConnection) -> str:
    """Changes when the rows behind the materialised views do. Never store it: hash() varies."""
    tables = ("synsets", "senses", "relations", "sense_relations", "inflections")
    sums = ", ".join(f"(select sum(hash(entry)) from {table} as entry)" for table in tables)
    return str(first_row(connection, f"select {sums}"))


def _record_changes(connection: DuckDBPyConnection) -> set[str]:
    """Drop what has changed in sql/, and return the objects that must be made again."""
    before = installed(connection)
    changed = {name for name in before | sources() if before.get(name) != sources().get(name)}
    if not changed:
        return changed
    _refuse_to_replace_users_objects(connection, changed - before.keys())
    for name in changed & before.keys():
        connection.execute(f"drop {_kind(before[name])} if exists {name}")
    connection.execute("delete from sql_objects")
    connection.execute(
        "insert into sql_objects select unnest($1), unnest($2), $3",
        [list(sources()), list(sources().values()), VERSION],
    )
    for name, needed in _needs().items():
        if needed & changed:
            changed.add(name)
    return changed


def _create(connection: DuckDBPyConnection, names: set[str]) -> None:
    if names:
        with _stale(connection, "select id from synsets"):
            for name in filter(names.__contains__, _needs()):
                connection.execute(sources()[name])


@contextmanager
def _stale(connection: DuckDBPyConnection, query: str) -> Iterator[None]:
    connection.execute(f"create temp table {STALE} (synset_id) as {query}")
    yield
    connection.execute(f"drop table temp.{STALE}")


@cache
def _needs() -> dict[str, set[str]]:
    """The objects that each one mentions. Each comes after those."""
    needs = {name: _mentions(source) - {name} for name, source in sources().items()}
    return {name: needs[name] for name in TopologicalSorter(needs).static_order()}


def _materialised() -> list[str]:
    return [name for name in _needs() if _kind(sources()[name]) == "table"]


def _refuse_to_replace_users_objects(connection: DuckDBPyConnection, names: set[str]) -> None:
    existing = connection.execute(
        "select lower(table_name) from information_schema.tables "
        "where table_catalog = current_database() and table_schema = 'main'"
    ).fetchall()
    if taken := sorted(names & {name for (name,) in existing}):
        raise LexstoreError(
            f"This version of lexstore needs the name {taken[0]}, and the store has a table or "
            "view of yours called that. Rename it in any DuckDB client and try again."
        )


def _definition(source: str) -> str:
    return re.sub(r"--.*", "", source).partition("comment on ")[0]


def _kind(source: str) -> str:
    """'table', 'view' or 'macro': the word after 'create or replace'."""
    return _definition(source).split()[3]


def _mentions(source: str) -> set[str]:
    return set(re.findall(r"(?<![\w.])\w+", _definition(source))) & sources().keys()
