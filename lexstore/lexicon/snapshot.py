"""The wordnet in memory, so that a loop of single calls needs no queries.

The snapshot is made of parts. Each is a query's rows, indexed by their first column. A part is
loaded once it has been asked often enough, so a single command loads none. All threads share
the parts, and a change to the wordnet drops them.
"""

import threading
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Any, TypeVar

from duckdb import DuckDBPyConnection

from lexstore.db.connect import literal
from lexstore.db.database import Database

# More than most commands ask: `similarity` by all seven measures looks up fourteen words.
QUERIES_BEFORE_LOADING = 15
# A loop shows sooner in the parts that no command asks about more than two keys: see `early`.
KEYS_BEFORE_LOADING = 2
# chr(31) in SQL. It joins the items of a list, which loads much faster as one text.
SEPARATOR = "\x1f"
HEADINGS = "select id, name, definition from synsets"

Row = tuple[Any, ...]
Loaded = TypeVar("Loaded")


def fetch(db: Database, query: str, *texts: str) -> list[Row]:
    """The rows of `query` from the store, with the texts in place of {0}, {1} and so on."""
    return db.read().execute(query.format(*map(literal, texts))).fetchall()


def columns_of(connection: DuckDBPyConnection, query: str) -> list[Any]:
    """The query's columns as NumPy arrays, which load faster than rows."""
    return list(connection.execute(query).fetchnumpy().values())


class Index:
    """Where each value stands in a sorted column."""

    def __init__(self, keys: Any) -> None:
        import numpy as np

        starts = np.append(len(keys) > 0, keys[1:] != keys[:-1]).nonzero()[0]
        self._places = dict(zip(keys[starts].tolist(), count()))
        self._bounds = np.append(starts, len(keys)).data

    def span(self, key: str) -> tuple[int, int]:
        """The start and the stop of the key's rows. Both are 0 if it has none."""
        place = self._places.get(key)
        return (0, 0) if place is None else (self._bounds[place], self._bounds[place + 1])


class Snapshot:
    def __init__(self, db: Database) -> None:
        self.db, self._revision = db, db.revision
        self._parts: dict[object, Any] = {}
        self._requests: dict[object, list[str]] = defaultdict(list)
        self._loading = threading.Lock()
        # What calls have returned, by the kind of question and then by the text.
        self.answers: dict[object, dict[str, Any]] = defaultdict(dict)
        # Each synset's name and definition, by id. Empty until a part is loaded.
        self.headings: dict[str, tuple[str, str]] = {}

    @cached_property
    def is_taxonomy(self) -> bool:
        """If so, an id or a name may look like any word."""
        return bool(fetch(self.db, "from wordnet where taxonomy_format is not null"))

    def part(
        self, load: Callable[[DuckDBPyConnection], Loaded], key: str, early: bool = False
    ) -> Loaded | None:
        """What `load` makes of the store, or None if the caller should query for the key.

        A part loads after a few keys if it is `early`, or if another part has shown a loop.
        """
        loaded: Loaded | None = self._parts.get(load)
        if loaded is not None:
            return loaded
        with self._loading:
            keys = self._requests[load]
            keys.append(key)
            if load not in self._parts and _is_a_loop(keys, early or bool(self._parts)):
                connection = self.db.read()
                # A write since the call began would give rows that do not fit the other parts.
                if self.db.revision == self._revision:
                    self.headings = self.headings or _headings(connection)
                    self._parts[load] = load(connection)
            return self._parts.get(load)


def _is_a_loop(keys: list[str], early: bool) -> bool:
    return len(keys) > QUERIES_BEFORE_LOADING or (early and len(set(keys)) > KEYS_BEFORE_LOADING)


def snapshot_of(db: Database) -> Snapshot:
    return db.cached_for_wordnet(Snapshot, lambda: Snapshot(db))


@dataclass(frozen=True, eq=False)
class Part:
    """A query of `key`, `synset_id` and any other columns, for the keys that are `{wanted}`.

    Rows come without the key, and with the synset's name and definition at their end.
    """

    query: str
    order: str = "synset_id"
    early: bool = False

    def __call__(self, connection: DuckDBPyConnection) -> tuple[Index, tuple[Row, ...]]:
        """Load the rows of every key. The garbage collector would walk a list again and again."""
        keys, *columns = columns_of(connection, self._sorted("is not null"))
        return Index(keys), tuple(zip(*(column.tolist() for column in columns), strict=True))

    def rows(self, snapshot: Snapshot, key: str) -> list[Row]:
        if not (loaded := snapshot.part(self, key, self.early)):
            return self.query_rows(snapshot.db, [key])[key]
        index, rows = loaded
        start, stop = index.span(key)
        return with_headings(rows[start:stop], snapshot.headings)

    def query_rows(self, db: Database, keys: Sequence[str]) -> dict[str, list[Row]]:
        """The rows of several keys, from the store."""
        connection, wanted = db.read(), f"in ({', '.join(map(literal, keys))})"
        found = connection.execute(self._sorted(wanted)).fetchall()
        # In one query with the rows, DuckDB would read the definitions of all synsets.
        ids = literal(SEPARATOR.join(row[1] for row in found))
        query = f"{HEADINGS} where id in (select unnest(string_split({ids}, chr(31))))"
        headings = {row[0]: row[1:] for row in connection.execute(query).fetchall()}
        rows: dict[str, list[Row]] = {key: [] for key in keys}
        for row in found:
            rows.setdefault(row[0], []).extend(with_headings([row[1:]], headings))
        return rows

    def _sorted(self, wanted: str) -> str:
        return f"{self.query.replace('{wanted}', wanted)} order by key, {self.order}"


def with_headings(rows: Sequence[Row], headings: Mapping[str, Row]) -> list[Row]:
    """A row is left out if a user has deleted its synset, as it would be from a join."""
    return [row + heading for row in rows if (heading := headings.get(row[0]))]


def _headings(connection: DuckDBPyConnection) -> dict[str, tuple[str, str]]:
    ids, names, definitions = columns_of(connection, HEADINGS)
    return dict(zip(ids, zip(names, definitions, strict=True), strict=True))
