"""A table or view of the store, and its copy in PostgreSQL.

A copy is never dropped or truncated: only the rows that differ change. So readers are not blocked,
and the grants, views and foreign keys that depend on the copy are kept.
"""

from collections.abc import Iterable

from duckdb import DuckDBPyConnection
from psycopg import Connection
from psycopg.sql import Identifier, Literal
from pyarrow import BufferOutputStream, csv

from lexstore.export.contents import TABLES

# Ends the comment of each table that lexstore made. Unlike an oid, it survives dump and restore.
MARK = " (published by lexstore)"
# The types that PostgreSQL has under another name.
TYPES = {"DOUBLE": "double precision", "JSON": "jsonb", "VARCHAR": "text", "VARCHAR[]": "text[]"}
AS_ARRAY_LITERAL = r"""
    '{{' || array_to_string(
        ['"' || regexp_replace(part, '["\\]', '\\\0', 'g') || '"' for part in "{}"], ','
    ) || '}}'
"""
IN_STORE = "database_name = 'store' and schema_name = 'main'"
# The comment of the table itself comes under the empty name.
COMMENTS = f"""
    select column_name, comment from duckdb_columns() where {IN_STORE} and table_name = $1
    union select '', comment from duckdb_tables() where {IN_STORE} and table_name = $1
    union select '', comment from duckdb_views() where {IN_STORE} and view_name = $1
"""
SYNSET_COLUMNS = ("synset_id", "source_id", "target_id", "ancestor_id")
STAGING, CHANGES = "pg_temp.lexstore_staging", "pg_temp.lexstore_changes"
ROWS_PER_MESSAGE = 50_000
SHARE_THAT_DATES_STATISTICS = 0.1


class Mirror:
    """One table's copy. `create` and `update` return (total rows, changed rows)."""

    def __init__(self, store: DuckDBPyConnection, server: Connection, schema: str, name: str):
        self._store, self._server, self._name = store, server, name
        self._run = server.execute
        self._schema = Identifier(schema).as_string(server)
        self._copy = f"{self._schema}.{name}"
        self._key, self._indexed = map(str.split, TABLES[name])
        columns = store.execute(f"describe {name}").fetchall()
        self._types = {column: TYPES.get(kind, kind) for column, kind, *_ in columns}
        self._comments = dict(store.execute(COMMENTS, [name]).fetchall())

    def create(self) -> tuple[int, int]:
        self._run(f"create table {self._copy} ()")
        self._add_missing_columns()
        rows = self._fill(self._copy)
        if self._key:
            self._run(f"alter table {self._copy} add primary key ({_listed(self._key)})")
        for column in self._indexed:
            self._run(f'create index on {self._copy} ("{column}")')
        self.set_comment()
        self._run(f"analyze {self._copy}")
        return rows, rows

    def update(self) -> tuple[int, int]:
        # The copy may come from an older lexstore.
        self._add_missing_columns()
        copy, names = self._copy, _listed(self._types)
        self._run(f"create table {STAGING} as select {names} from {copy} with no data")
        rows = self._fill(STAGING)
        old_row, new_row = (f"row({_listed(self._types, side)})" for side in ("old.", "new."))
        same_key = " and ".join(f'old."{column}" = new."{column}"' for column in self._key)
        # Without a key, a row is known by all of its values, NULLs included.
        same = same_key or f"{old_row}::text = {new_row}::text"
        changed = self._run(f"""
            create table {CHANGES} as
            select old.ctid as old_place, new.ctid is null as is_gone, new.*
            from {copy} as old full join {STAGING} as new on {same}
            where {old_row} is distinct from {new_row}
        """).rowcount
        if changed:
            self._run(f"""
                analyze {CHANGES};
                delete from {copy} as old using {CHANGES} where old.ctid = old_place and is_gone;
                update {copy} as old set ({names}) = {new_row} from {CHANGES} as new
                    where old.ctid = old_place and not is_gone;
                insert into {copy} ({names}) select {names} from {CHANGES} where old_place is null
            """)
        if changed > rows * SHARE_THAT_DATES_STATISTICS:
            self._run(f"analyze {copy}")
        self._run(f"drop table {STAGING}, {CHANGES}")
        return rows, changed

    def add_foreign_keys(self) -> None:
        parents = {} if self._name == "runs" else {"run_id": "runs"}
        # A run's results, the log and a wordnet's details may outlast the synsets they name.
        if "run_id" not in self._key and self._name not in ("changes", "wordnet_details"):
            parents |= dict.fromkeys(SYNSET_COLUMNS, "synsets")
        for column in parents.keys() & self._types:
            self._run(
                f"alter table {self._copy} add foreign key ({column}) "
                f"references {self._schema}.{parents[column]} deferrable initially deferred"
            )

    def set_comment(self, ending: str = "") -> None:
        self._comment(f"table {self._copy}", (self._comments[""] or self._name) + ending + MARK)

    def is_in_store(self, columns: str) -> bool:
        """Whether the store has each of the copy's rows, as far as these columns tell."""
        stored = self._store.execute(f"select {columns} from {self._name}").fetchall()
        return set(self._run(f"select {columns} from {self._copy}")) <= set(stored)

    def _add_missing_columns(self) -> None:
        present = {each.name for each in self._run(f"table {self._copy} limit 0").description or ()}
        for column, kind in self._types.items():
            if column not in present:
                self._run(f'alter table {self._copy} add "{column}" {kind}')
                self._comment(f'column {self._copy}."{column}"', self._comments.get(column))

    def _fill(self, table: str) -> int:
        """Load the rows with COPY. Arrow's CSV quotes all text, so '' and NULL stay distinct."""
        values = ", ".join(
            AS_ARRAY_LITERAL.format(column) if kind == "text[]" else f'"{column}"'
            for column, kind in self._types.items()
        )
        rows = self._store.sql(f"select {values} from {self._name}")
        cursor = self._server.cursor()
        with cursor.copy(f"copy {table} from stdin (format csv, freeze)") as copy:
            for batch in rows.to_arrow_reader(ROWS_PER_MESSAGE):
                block = BufferOutputStream()
                csv.write_csv(batch, block, csv.WriteOptions(include_header=False))
                copy.write(memoryview(block.getvalue()))
        return cursor.rowcount

    def _comment(self, subject: str, text: str | None) -> None:
        self._run(f"comment on {subject} is {Literal(text).as_string(self._server)}")


def _listed(columns: Iterable[str], prefix: str = "") -> str:
    return ", ".join(f'{prefix}"{name}"' for name in columns)
