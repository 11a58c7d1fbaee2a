"""Running a user's own SQL."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress

import duckdb
import pyarrow as pa
from duckdb import DuckDBPyConnection, StatementType

from lexstore.db import catalog, changes
from lexstore.db.connect import new_cursor
from lexstore.db.database import Database
from lexstore.errors import LexstoreError

Parameters = Sequence[object] | Mapping[str, object] | None

# A read-only connection could still use these to overwrite the file or reopen it for writing.
WAYS_AROUND_READ_ONLY = {StatementType.COPY, StatementType.EXPORT, StatementType.DETACH}
# These would end the transaction that makes a write all or nothing.
WAYS_OUT_OF_A_WRITE = {StatementType.TRANSACTION, StatementType.DETACH}
BOOKKEEPING = {
    *("alembic_version", "sql_objects", "store_state", "store_writes"),
    *("release_concepts", "changed_concepts", "change_log", "retired_ids"),
    *("original_synsets", "removed_relations"),
}


def read_query(
    db: Database, query: str, parameters: Parameters, tables: Mapping[str, object]
) -> pa.Table:
    with _translating_errors():
        kinds = _statement_kinds(db.read(), query)
        if kinds & WAYS_AROUND_READ_ONLY:
            raise LexstoreError("COPY, EXPORT and DETACH need `write=True`.")
        if kinds == {StatementType.SELECT} and not tables:
            # A new cursor has no temporary tables, so lexstore's own cannot shadow the user's.
            with new_cursor(db.read()) as cursor:
                return _run(cursor, query, parameters, tables)
        # Temporary tables and settings must not reach the connection that lexstore itself uses.
        with db.connect() as connection:
            return _run(connection, query, parameters, tables)


def write_query(
    db: Database,
    query: str,
    parameters: Parameters,
    tables: Mapping[str, object],
    watch_edits: Callable[[DuckDBPyConnection], AbstractContextManager[None]],
) -> pa.Table:
    """A query that names any of the wordnet's tables runs within `watch_edits`."""
    with db.write() as connection, _translating_errors():
        if _statement_kinds(connection, query) & WAYS_OUT_OF_A_WRITE:
            raise LexstoreError(
                "The query is one transaction. Leave out BEGIN, COMMIT, ROLLBACK and DETACH."
            )
        # A statement names the table that it changes, so no other table need be hashed.
        named = set(re.findall(r"\w+", query.lower()))
        wordnet = named.intersection(changes.WORDNET_TABLES)
        with watch_edits(connection) if wordnet else nullcontext():
            wordnet_before = changes.hash_of(connection, wordnet)
            with _guarding(connection, named):
                rows = _run(connection, query, parameters, tables)
            if changes.hash_of(connection, wordnet) != wordnet_before:
                changes.wordnet_changed(connection, only=catalog.derived_tables())
        return rows


@contextmanager
def _guarding(connection: DuckDBPyConnection, named: set[str]) -> Iterator[None]:
    """Raise if the block changes anything that is lexstore's alone to change."""
    guarded, ours = _guarded_rows(connection, named), _our_objects(connection)
    before = {refusal: changes.hash_of(connection, rows) for refusal, rows in guarded.items()}
    yield
    connection.execute("use store.main")
    if lost := ours - _our_objects(connection):
        raise LexstoreError(
            f"The query would drop or alter {min(lost)[0]}, which lexstore needs, so nothing "
            "was changed. Give your own tables, views and macros other names."
        )
    for refusal, rows in guarded.items():
        if changes.hash_of(connection, rows) != before[refusal]:
            raise LexstoreError(f"Nothing was changed: {refusal}")


def _guarded_rows(connection: DuckDBPyConnection, named: set[str]) -> dict[str, list[str]]:
    """Each reason to refuse a change, and the tables or subqueries to which it applies."""
    guarded = {
        f"{table} is computed from the wordnet, and follows edits of the wordnet's tables.": [table]
        for table in named.intersection(catalog.derived_tables())
    }
    for table in named.intersection(BOOKKEEPING):
        guarded[f"lexstore needs {table} as it is."] = [table]
    accepted = [*changes.accepted_rows(connection), "acceptances", "acceptance_entries"]
    commands = "`Store.accept()`, `Store.edit()` and `Store.undo()`"
    guarded[f"accepted senses change only through {commands}."] = accepted
    return guarded


def _our_objects(connection: DuckDBPyConnection) -> set[tuple[str, str]]:
    """The name and the definition of each table, view and macro that lexstore made."""
    from lexstore.db.schema import metadata

    names = {"alembic_version", *metadata.tables, *catalog.sources()}
    return {(name, sql) for name, sql in catalog.definitions(connection).items() if name in names}


def _statement_kinds(connection: DuckDBPyConnection, query: str) -> set[StatementType]:
    if not (statements := connection.extract_statements(query)):
        raise LexstoreError("The query is empty. Try: select * from synsets limit 5")
    kinds = {statement.type for statement in statements}
    for statement in statements:
        # EXPLAIN ANALYZE runs what it explains.
        if statement.type == StatementType.EXPLAIN:
            kinds |= _explained_kinds(connection, statement.query)
    return kinds


def _explained_kinds(connection: DuckDBPyConnection, explain: str) -> set[StatementType]:
    """The kinds of statement inside an EXPLAIN.

    Comments and options may come before the inner statement, so it is taken to be the longest
    suffix of the text that parses.
    """
    for start, _ in duckdb.tokenize(explain)[1:]:
        with suppress(duckdb.ParserException):
            return _statement_kinds(connection, explain.encode()[start:].decode())
    return set()


def _run(
    connection: DuckDBPyConnection, query: str, parameters: Parameters, tables: Mapping[str, object]
) -> pa.Table:
    for name, rows in tables.items():
        connection.register(name, rows)

    def fetch() -> pa.Table:
        rows = connection.sql(query, params=parameters)
        return pa.table({}) if rows is None else rows.to_arrow_table()

    # DuckDB 2 checks for Ctrl-C only between the tasks that the calling thread runs, and one task
    # can run indefinitely. So the query runs in a worker thread, which this thread can interrupt.
    with ThreadPoolExecutor(1) as pool:
        result = pool.submit(fetch)
        try:
            return result.result()
        finally:
            while not result.done():
                connection.interrupt()
                wait([result], timeout=0.1)


@contextmanager
def _translating_errors() -> Iterator[None]:
    try:
        yield
    except duckdb.Error as error:
        if "read-only mode" in str(error):
            raise LexstoreError(
                "This query would change the store. Add `write=True` to allow it."
            ) from error
        if "Could not write" in str(error):
            raise LexstoreError(f"{error}. Check the free space there.") from error
        raise LexstoreError(str(error)) from error
