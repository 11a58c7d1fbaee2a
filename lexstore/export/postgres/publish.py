"""Making a PostgreSQL schema hold what the store holds.

Tables are never dropped or truncated: only the rows that differ change, in one transaction. So
readers are not blocked and see the old state or the new, and grants, views and foreign keys that
rest on the tables stay.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from psycopg import Connection
from psycopg.sql import Identifier, Literal

from lexstore.db.database import Database
from lexstore.errors import LexstoreError
from lexstore.export.contents import RELATIONS, Relation
from lexstore.export.postgres.ownership import last_write, mirrors
from lexstore.export.postgres.server import transaction
from lexstore.export.postgres.source import SourceTable, describe
from lexstore.progress import progress

# Ends the comment of each table that lexstore made. Unlike an oid, it survives dump and restore.
MARK = " (published by lexstore)"
LONGEST_NAME = 63
STAGING, CHANGES = "pg_temp.lexstore_staging", "pg_temp.lexstore_changes"
SHARE_THAT_DATES_STATISTICS = 0.1


@dataclass(frozen=True)
class PublishedTable:
    """`changed` counts the rows that were added, updated or deleted."""

    table: str
    rows: int
    changed: int


def publish(db: Database, url: str, schema: str, replace: bool) -> list[PublishedTable]:
    if not 0 < len(schema.encode()) <= LONGEST_NAME:
        raise LexstoreError(f"A schema's name has 1 to {LONGEST_NAME} bytes. Choose another.")
    with transaction(url) as server, db.connect() as store:
        existing = _claim(server, schema)
        prefix = Identifier(schema).as_string(server)
        if not (replace or mirrors(store, server, prefix, existing)):
            raise LexstoreError(
                f"The schema {schema} holds what another store, or a later or changed copy of this "
                "one, published, so nothing was changed. Name another with `schema=NAME`, or give "
                "`replace=True` to delete those runs and accepted senses."
            )
        tables = [
            _Table(server, prefix, relation, describe(store, relation.name))
            for relation in RELATIONS
        ]
        published = []
        with progress("Publishing", len(tables)) as advance:
            for table in tables:
                rows, changed = table.update() if table.name in existing else table.create()
                published.append(PublishedTable(f"{schema}.{table.name}", rows, changed))
                advance(1)
        # A table with checks still pending cannot be given a foreign key.
        server.execute("set constraints all immediate")
        for table in tables:
            if table.name not in existing:
                table.add_foreign_keys()
            if table.name == "wordnet":
                table.set_comment(last_write(store))
    return published


def _claim(server: Connection, schema: str) -> dict[str, str]:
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
        [schema, [relation.name for relation in RELATIONS]],
    ).fetchall()
    for name, kind, comment in found:
        if kind != "r" or not (comment or "").endswith(MARK):
            raise LexstoreError(
                f"{schema}.{name} exists and was not made by lexstore, so nothing was published. "
                "Name another schema with `schema=NAME`."
            )
    return {name: comment for name, _, comment in found}


class _Table:
    def __init__(
        self, server: Connection, schema: str, relation: Relation, source: SourceTable
    ) -> None:
        self.name = relation.name
        self._server, self._schema, self._relation, self._source = server, schema, relation, source
        self._target = f"{schema}.{relation.name}"
        self._key = relation.key.split()
        self._columns = [column.name for column in source.columns]

    def create(self) -> tuple[int, int]:
        rows = self._load(self._target)
        if self._key:
            self._run(f"alter table {self._target} add primary key ({_listed(self._key)})")
        for index in self._relation.indexes:
            self._run(f"create index on {self._target} ({_listed(index.split())})")
        self.set_comment()
        for column in self._source.columns:
            self._comment(f'column {self._target}."{column.name}"', column.comment)
        self._run(f"analyze {self._target}")
        return rows, rows

    def update(self) -> tuple[int, int]:
        self._add_new_columns()
        rows = self._load(STAGING)
        target, names = self._target, _listed(self._columns)
        old_row, new_row = (f"row({_listed(self._columns, side)})" for side in ("old.", "new."))
        # Without a key, a row is known by all of its values, NULLs included.
        same = (
            " and ".join(f'old."{name}" = new."{name}"' for name in self._key)
            or f"{old_row}::text = {new_row}::text"
        )
        changed = self._run(f"""
            create table {CHANGES} as
            select old.ctid as old_place, new.ctid is null as is_gone, new.*
            from {target} as old full join {STAGING} as new on {same}
            where {old_row} is distinct from {new_row}
        """)
        if changed:
            self._run(f"""
                analyze {CHANGES};
                delete from {target} as old using {CHANGES} where old.ctid = old_place and is_gone;
                update {target} as old set ({names}) = {new_row} from {CHANGES} as new
                    where old.ctid = old_place and not is_gone;
                insert into {target} ({names}) select {names} from {CHANGES} where old_place is null
            """)
        if changed > rows * SHARE_THAT_DATES_STATISTICS:
            self._run(f"analyze {target}")
        self._run(f"drop table {STAGING}, {CHANGES}")
        return rows, changed

    def add_foreign_keys(self) -> None:
        parents = dict.fromkeys(self._relation.synset_columns, "synsets")
        if "run_id" in self._columns and self.name != "runs":
            parents["run_id"] = "runs"
        for column, parent in parents.items():
            self._run(
                f"alter table {self._target} add foreign key ({column}) "
                f"references {self._schema}.{parent} deferrable initially deferred"
            )

    def set_comment(self, ending: str = "") -> None:
        self._comment(f"table {self._target}", self._source.comment + ending + MARK)

    def _add_new_columns(self) -> None:
        """The table may come from an older lexstore."""
        description = self._server.execute(f"table {self._target} limit 0").description or ()
        present = {column.name for column in description}
        for column in self._source.columns:
            if column.name not in present:
                self._run(f'alter table {self._target} add "{column.name}" {column.type}')
                self._comment(f'column {self._target}."{column.name}"', column.comment)

    def _load(self, table: str) -> int:
        columns = ", ".join(f'"{column.name}" {column.type}' for column in self._source.columns)
        self._run(f"create table {table} ({columns})")
        with self._server.cursor() as cursor:
            with cursor.copy(f"copy {table} from stdin (format csv, freeze)") as copy:
                for block in self._source.csv_blocks():
                    copy.write(block)
            return cursor.rowcount

    def _comment(self, subject: str, text: str | None) -> None:
        self._run(f"comment on {subject} is {Literal(text).as_string(self._server)}")

    def _run(self, statement: str) -> int:
        return self._server.execute(statement).rowcount


def _listed(columns: Iterable[str], prefix: str = "") -> str:
    return ", ".join(f'{prefix}"{name}"' for name in columns)
