"""Installing the views, macros and materialised views of sql/ in a store.

A file is named after the one object it creates. A file that creates a table is a materialised
view: `refresh` runs it again. The order comes from the names that each file mentions.
"""

import re
from collections.abc import Iterable
from functools import cache
from graphlib import TopologicalSorter
from importlib import import_module
from pathlib import Path

from duckdb import DuckDBPyConnection

from lexstore.errors import LexstoreError
from lexstore.version import VERSION


@cache
def sources() -> dict[str, str]:
    """The SQL of each object, by name."""
    folder = Path(import_module("lexstore.sql").__path__[0])
    return {path.stem: path.read_text("utf-8") for path in sorted(folder.glob("*/*.sql"))}


def installed(connection: DuckDBPyConnection) -> dict[str, str]:
    return dict(connection.execute("select name, source from sql_objects").fetchall())


def install(connection: DuckDBPyConnection) -> None:
    """Make the store's objects those of sql/, rebuilding only what a change can have reached."""
    _install(connection, rebuild=())


def refresh(connection: DuckDBPyConnection) -> None:
    """Recompute every materialised view, after the wordnet's tables have changed."""
    _install(connection, [name for name, source in sources().items() if _kind(source) == "table"])


def wordnet_fingerprint(connection: DuckDBPyConnection) -> str:
    """Changes when the rows behind the materialised views do. Never store it: hash() varies."""
    tables = ("synsets", "senses", "relations", "sense_relations", "inflections")
    sums = ", ".join(f"(select sum(hash(entry)) from {table} as entry)" for table in tables)
    return str(connection.execute(f"select {sums}").fetchone())


def _install(connection: DuckDBPyConnection, rebuild: Iterable[str]) -> None:
    before = installed(connection)
    changed = {name for name in before | sources() if before.get(name) != sources().get(name)}
    if changed:
        _refuse_to_replace_users_objects(connection, changed - before.keys())
        for name in changed & before.keys():
            connection.execute(f"drop {_kind(before[name])} if exists {name}")
        connection.execute("delete from sql_objects")
        connection.execute(
            "insert into sql_objects select unnest($1), unnest($2), $3",
            [list(sources()), list(sources().values()), VERSION],
        )
    needs = {name: _mentions(source) - {name} for name, source in sources().items()}
    for name in TopologicalSorter(needs).static_order():
        if needs[name] & changed:
            changed.add(name)
        if name in changed or name in rebuild:
            connection.execute(sources()[name])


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
