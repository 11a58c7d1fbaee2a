"""Making a PostgreSQL schema hold what the store holds, in one transaction."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import psycopg
from duckdb import DuckDBPyConnection
from psycopg.conninfo import conninfo_to_dict
from psycopg.sql import Identifier

from lexstore.db.database import Database
from lexstore.db.queries import Queries
from lexstore.errors import LexstoreError
from lexstore.export.contents import TABLES
from lexstore.export.postgres.mirror import MARK, Mirror
from lexstore.progress import progress

# A URL with an unescaped @ or / in its password must not match: part of the password would be read
# as the host or database, and shown in errors. SQLAlchemy's postgresql+driver:// form is accepted.
URL = re.compile(r"postgres(?:ql)?(?:\+\w+)?://(?P<rest>(?:[^@/]*@)?[^@]*)", re.IGNORECASE)
DEFAULTS = {"connect_timeout": 15, "application_name": "lexstore"}
LONGEST_NAME = 63
# The columns that identify what people added to a store.
ADDITIONS = {
    "wordnet": "checksum",
    "runs": "run_id, created_at",
    "accepted_senses": "term, synset_id",
    "dictionary_senses": "dictionary, term",
}


@dataclass(frozen=True)
class PublishedTable:
    """`changed` counts the rows that were added, updated or deleted."""

    table: str
    rows: int
    changed: int


def publish(db: Database, url: str, schema: str, replace: bool) -> list[PublishedTable]:
    if not 0 < len(schema.encode()) <= LONGEST_NAME:
        raise LexstoreError(f"A schema's name has 1 to {LONGEST_NAME} bytes. Choose another.")
    try:
        with _connect(url) as server, db.connect() as store:
            return _publish(store, server, schema, replace)
    except psycopg.Error as error:
        said = f"PostgreSQL said: {_reason(error)}."
        if isinstance(error, psycopg.errors.InsufficientPrivilege):
            said += " Publish as the schema's owner, or give `schema=NAME` of one that you own."
        raise LexstoreError(
            f"Nothing was published, and the database is as it was. {said}"
        ) from None


def _publish(
    store: DuckDBPyConnection, server: psycopg.Connection, schema: str, replace: bool
) -> list[PublishedTable]:
    existing = _prepare_schema(server, schema)
    mirrors = {name: Mirror(store, server, schema, name) for name in TABLES}
    if not (replace or _came_from(store, mirrors, existing)):
        raise LexstoreError(
            f"The schema {schema} holds what another store, or a later or changed copy of this "
            "one, published, so nothing was changed. Name another with `schema=NAME`, or give "
            "`replace=True` to delete those runs and accepted senses."
        )
    published = []
    with progress("Publishing", len(mirrors)) as advance:
        for name, mirror in mirrors.items():
            rows, changed = mirror.update() if name in existing else mirror.create()
            published.append(PublishedTable(f"{schema}.{name}", rows, changed))
            advance(1)
    # A table with checks still pending cannot be given a foreign key.
    server.execute("set constraints all immediate")
    for name in mirrors:
        if name not in existing:
            mirrors[name].add_foreign_keys()
    (last_write,) = Queries(store).column("select arg_max(write_id, position) from store_writes")
    mirrors["wordnet"].set_comment(f", as of the write {last_write}")
    return published


def _connect(url: str) -> psycopg.Connection:
    """Connect to the server. psycopg's errors for a bad URL are hidden, as they quote passwords."""
    settings: dict[str, Any] | None = None
    if found := URL.fullmatch(url.strip()):
        with suppress(psycopg.Error, UnicodeError):
            settings = DEFAULTS | conninfo_to_dict(f"postgresql://{found['rest']}")
    if settings is None:
        raise LexstoreError(
            "That is not a PostgreSQL URL. Write postgresql://USER@HOST:PORT/DATABASE and set "
            "PGPASSWORD. In a password inside the URL, write @ as %40, / as %2F and % as %25."
        )
    settings["client_encoding"] = "UTF8"
    try:
        return psycopg.connect(**settings)
    except psycopg.Error as error:
        raise LexstoreError(
            f"Cannot connect to PostgreSQL: {_reason(error)}. Check the URL, and that the server "
            "is running."
        ) from None


def _reason(error: psycopg.Error) -> str:
    parts = [error.diag.message_primary or str(error).partition("\n")[0], error.diag.message_detail]
    return ". ".join(" ".join(part.split()).rstrip(".") for part in parts if part)


def _prepare_schema(server: psycopg.Connection, schema: str) -> dict[str, str]:
    """Wait for other publishers, make the schema if need be, and return our tables' comments."""
    server.execute("set transaction isolation level read committed")
    server.execute("set local work_mem = '64MB'; set local jit = off")
    server.execute("select pg_advisory_xact_lock(hashtext(%s))", [f"lexstore {schema}"])
    if not server.execute("select from pg_namespace where nspname = %s", [schema]).rowcount:
        server.execute(f"create schema {Identifier(schema).as_string(server)}")
    found = server.execute(
        "select relname, relkind, obj_description(pg_class.oid, 'pg_class') from pg_class "
        "join pg_namespace on pg_namespace.oid = relnamespace "
        "where nspname = %s and relname = any(%s) order by relname",
        [schema, list(TABLES)],
    ).fetchall()
    for name, kind, comment in found:
        if kind != "r" or not (comment or "").endswith(MARK):
            raise LexstoreError(
                f"{schema}.{name} exists and was not made by lexstore, so nothing was published. "
                "Name another schema with `schema=NAME`."
            )
    return {name: comment for name, _, comment in found}


def _came_from(
    store: DuckDBPyConnection, mirrors: dict[str, Mirror], comments: dict[str, str]
) -> bool:
    """Whether the schema was last published from this store, or from an earlier state of it.

    The id of the last published write must be in the store's history, which rules out an old
    backup. Version 0.1.0 published no such id; then the store must have every published row of
    `ADDITIONS`.
    """
    if write := re.search(r"as of the write ([\w-]+)", comments.get("wordnet", "")):
        return write[1] in Queries(store).column("select write_id from store_writes")
    return all(mirrors[name].is_in_store(ADDITIONS[name]) for name in ADDITIONS.keys() & comments)
