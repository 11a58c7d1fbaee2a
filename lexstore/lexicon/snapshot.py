"""The wordnet in memory, so that a loop of single calls needs no queries.

The snapshot is made of parts. Each is a query's rows, indexed by their first column. A part is
loaded once it has been asked for a few times, so a single command loads none. All threads share
the parts, and a change to the wordnet drops them.
"""

import threading
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Any, TypeVar

from duckdb import DuckDBPyConnection

from lexstore.db.connect import literal
from lexstore.db.database import Database

# More than any one command asks: `similarity` by all seven measures looks up fourteen words.
QUERIES_BEFORE_LOADING = 15

Row = tuple[Any, ...]
Loaded = TypeVar("Loaded")


def fetch(db: Database, query: str, *texts: str) -> list[Row]:
    """The rows of `query` from the store, with the texts in place of {0}, {1} and so on."""
    return db.read().execute(query.format(*map(literal, texts))).fetchall()


class Index:
    """The rows of a query that is sorted by its first column, by their value in that column."""

    def __init__(self, connection: DuckDBPyConnection, query: str) -> None:
        keys, *columns = connection.execute(query).fetchnumpy().values()
        changes = (keys[1:] != keys[:-1]).nonzero()[0] + 1
        self._rows = list(zip(*(column.tolist() for column in columns), strict=True))
        self._bounds = [0, *changes.tolist(), len(keys)]
        self._places = dict(zip([*keys[:1], *keys[changes].tolist()], count()))

    def get(self, key: str) -> list[Row]:
        place = self._places.get(key)
        return [] if place is None else self._rows[self._bounds[place] : self._bounds[place + 1]]


class Snapshot:
    def __init__(self, db: Database) -> None:
        self.db, self._revision = db, db.revision
        self._parts: dict[object, Any] = {}
        self._requests: Counter[object] = Counter()
        self._loading = threading.Lock()
        # Each synset's name and definition, by id. Empty until a part is loaded.
        self.headings: dict[str, tuple[str, str]] = {}

    @cached_property
    def is_taxonomy(self) -> bool:
        """If so, an id or a name may look like any word."""
        return bool(fetch(self.db, "from wordnet where taxonomy_format is not null"))

    def part(self, load: Callable[[DuckDBPyConnection], Loaded]) -> Loaded | None:
        """What `load` makes of the store, or None if the caller should run a query instead."""
        loaded: Loaded | None = self._parts.get(load)
        if loaded is not None:
            return loaded
        with self._loading:
            self._requests[load] += 1
            if load not in self._parts and self._is_in_a_loop(load):
                connection = self.db.read()
                # A write since the call began would give rows that do not fit the other parts.
                if self.db.revision == self._revision:
                    self.headings = self.headings or _headings(connection)
                    self._parts[load] = load(connection)
            return self._parts.get(load)

    def _is_in_a_loop(self, load: object) -> bool:
        """Whether there have been many calls, and this part was wanted by more than a stray one."""
        is_wanted = self._requests[load] > QUERIES_BEFORE_LOADING // 5
        return is_wanted and self._requests.total() > QUERIES_BEFORE_LOADING


def snapshot_of(db: Database) -> Snapshot:
    return db.cached_for_wordnet(Snapshot, lambda: Snapshot(db))


@dataclass(frozen=True, eq=False)
class Part:
    """A query of `key`, `synset_id` and any other columns, for the keys that are `{wanted}`.

    Rows come without the key, and with the synset's name and definition at their end.
    """

    query: str
    order: str = "synset_id"

    def __call__(self, connection: DuckDBPyConnection) -> Index:
        """Load the rows of every key."""
        return Index(connection, self._sorted("is not null"))

    def rows(self, snapshot: Snapshot, key: str) -> list[Row]:
        if index := snapshot.part(self):
            return [row + snapshot.headings[row[0]] for row in index.get(key)]
        return self.query_rows(snapshot.db, [key])[key]

    def query_rows(self, db: Database, keys: Sequence[str]) -> dict[str, list[Row]]:
        """The rows of several keys, from the store."""
        query = f"""
            select found.* exclude (place), name, definition
            from (
                select *, row_number() over () as place
                from ({self._sorted(f"in ({', '.join(map(literal, keys))})")})
            ) as found
            join synsets on id = synset_id
            order by place
        """
        rows: dict[str, list[Row]] = {key: [] for key in keys}
        for row in db.read().execute(query).fetchall():
            rows.setdefault(row[0], []).append(row[1:])
        return rows

    def _sorted(self, wanted: str) -> str:
        return f"{self.query.replace('{wanted}', wanted)} order by key, {self.order}"


def _headings(connection: DuckDBPyConnection) -> dict[str, tuple[str, str]]:
    columns = connection.execute("select id, name, definition from synsets").fetchnumpy()
    ids, names, definitions = (column.tolist() for column in columns.values())
    return dict(zip(ids, zip(names, definitions, strict=True), strict=True))
