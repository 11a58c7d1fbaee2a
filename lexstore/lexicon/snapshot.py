"""An in-memory cache of the wordnet, so that a loop of single calls needs no queries.

The snapshot is made of parts, most of which hold a query's rows keyed by their first column. A part
is loaded only after it has been requested often enough, so a single command loads none. All threads
share the parts, and a change to the wordnet drops them.
"""

import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from itertools import islice
from typing import Any, TypeVar

from duckdb import DuckDBPyConnection

from lexstore.db.connect import literal
from lexstore.db.database import Database

# More than most commands need: `similarity` by all seven measures looks up fourteen words.
QUERIES_BEFORE_LOADING = 15
# The lower threshold, in distinct keys, for a part that is requested with `early=True`. No single
# command needs more than two keys of such a part, so a third means that the caller is in a loop.
KEYS_BEFORE_LOADING = 2
# chr(31) in SQL. It joins the items of a list, which loads much faster as one text.
SEPARATOR = "\x1f"
HEADINGS = "select id, name, definition from synsets"
HEADINGS_OF = HEADINGS + " where id in (select unnest(string_split({0}, chr(31))))"

Row = tuple[Any, ...]
Part = TypeVar("Part")


class Snapshot:
    def __init__(self, db: Database) -> None:
        self.db, self._revision = db, db.revision
        self._parts: dict[object, Any] = {}
        self._keys_asked: dict[object, list[str]] = defaultdict(list)
        self._loading = threading.Lock()
        # Cached results, keyed by the kind of call and then by its text argument.
        self.answers: dict[object, dict[str, Any]] = defaultdict(dict)
        # Each synset's name and definition, by id. Empty until a part is loaded.
        self.headings: dict[str, Row] = {}

    @cached_property
    def is_taxonomy(self) -> bool:
        """Whether the store holds a taxonomy, whose ids and names may look like any word."""
        return bool(fetch(self.db, "from wordnet where taxonomy_format is not null"))

    def part(
        self, load: Callable[..., Part], key: str, arguments: Row = (), early: bool = False
    ) -> Part | None:
        """The cached `load(connection, *arguments)`, or None if the caller should run a query.

        A part is loaded after many requests. A few distinct keys are enough if it is `early`, or if
        another part has loaded, which shows that the caller is in a loop.
        """
        name = load, arguments
        loaded: Part | None = self._parts.get(name)
        if loaded is not None:
            return loaded
        with self._loading:
            keys = self._keys_asked[name]
            keys.append(key)
            has_enough_keys = (early or self._parts) and len(set(keys)) > KEYS_BEFORE_LOADING
            if name not in self._parts and (has_enough_keys or len(keys) > QUERIES_BEFORE_LOADING):
                connection = self.db.read()
                # Skip loading if the store has changed: the rows would not match the other parts.
                if self.db.revision == self._revision:
                    self.headings = self.headings or _headings(connection)
                    self._parts[name] = load(connection, *arguments)
            return self._parts.get(name)

    def rows(self, query: str, key: str, early: bool = False) -> list[Row]:
        """As `query_rows` for one key, but from memory once the query's part is loaded."""
        part = self.part(rows_by_key, key, (query,), early)
        if part is None:
            return query_rows(self.db, query, [key])[key]
        return with_headings(part.get(key, ()), self.headings)


def snapshot_of(db: Database) -> Snapshot:
    return db.cached_for_wordnet(Snapshot, lambda: Snapshot(db))


def fetch(db: Database, query: str, *texts: str) -> list[Row]:
    """The rows of `query` from the store, with the texts in place of {0}, {1} and so on."""
    return db.read().execute(query.format(*map(literal, texts))).fetchall()


def query_rows(db: Database, query: str, keys: Iterable[str]) -> dict[str, list[Row]]:
    """Run a query for these keys, and group its rows by key.

    The query selects a key, a synset id and any other columns, ordered by key, and has `{wanted}`
    for the condition on the key. Rows come without the key, and with the synset's name and
    definition at their end.
    """
    found = db.read().execute(query.replace("{wanted}", one_of(keys))).fetchall()
    # A separate query, because with a join DuckDB would read the definitions of all synsets.
    named = fetch(db, HEADINGS_OF, SEPARATOR.join(row[1] for row in found))
    headings = {row[0]: row[1:] for row in named}
    rows: dict[str, list[Row]] = defaultdict(list)
    for row in found:
        rows[row[0]] += with_headings([row[1:]], headings)
    return rows


def one_of(keys: Iterable[str]) -> str:
    return f"in ({', '.join(map(literal, keys))})"


def numpy_columns(connection: DuckDBPyConnection, query: str) -> list[Any]:
    """The query's columns as NumPy arrays, which load faster than rows."""
    return list(connection.execute(query).fetchnumpy().values())


def with_headings(rows: Iterable[Row], headings: Mapping[str, Row]) -> list[Row]:
    """Append each synset's name and definition. As in a join, rows of deleted synsets drop out."""
    return [row + heading for row in rows if (heading := headings.get(row[0]))]


def rows_by_key(connection: DuckDBPyConnection, query: str) -> dict[str, Row]:
    keys, *columns = numpy_columns(connection, query.replace("{wanted}", "is not null"))
    rows = zip(*(column.tolist() for column in columns), strict=True)
    return {key: tuple(islice(rows, size)) for key, size in Counter(keys).items()}


def _headings(connection: DuckDBPyConnection) -> dict[str, Row]:
    ids, names, definitions = numpy_columns(connection, HEADINGS)
    return dict(zip(ids, zip(names, definitions, strict=True), strict=True))
