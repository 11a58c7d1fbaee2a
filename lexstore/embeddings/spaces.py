"""The named embedding spaces of a store."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from lexstore.db.database import Database
from lexstore.errors import unknown

DEFAULT_SPACE = "minilm"
SCAN_MEMORY_BYTES = 400_000_000
# Extra memory for a scan, in which each DuckDB thread holds a few copies of 2,048 vectors.
SCAN_BYTES_PER_DIMENSION = 80_000


@dataclass(frozen=True)
class Space:
    name: str
    dimensions: int
    words: int
    source: str
    checksum: str

    @property
    def bytes(self) -> int:
        return 4 * self.words * self.dimensions


MINILM = Space(
    DEFAULT_SPACE,
    dimensions=384,
    words=0,
    source="Xenova/all-MiniLM-L6-v2",
    checksum="751bff37182d3f1213fa05d7196b954e230abad9",
)


def stored_spaces(connection: DuckDBPyConnection) -> dict[str, Space]:
    rows = connection.execute("from spaces order by space").fetchall()
    return {row[0]: Space(*row) for row in rows}


def find_space(connection: DuckDBPyConnection, name: str) -> Space:
    """The space of that name. The default one exists even before any of its vectors is stored."""
    spaces = {DEFAULT_SPACE: MINILM} | stored_spaces(connection)
    if name not in spaces:
        raise unknown("embedding space", name, spaces, "`Store.ingest_embeddings()` adds one.")
    return spaces[name]


@contextmanager
def scanning(db: Database, space: Space) -> Iterator[DuckDBPyConnection]:
    """A connection to read the space through, which never holds all of a large one in memory."""
    if space.bytes < SCAN_MEMORY_BYTES:
        yield db.read()
        return
    with db.connect() as connection:
        # DuckDB caches every block that it reads until it reaches its memory limit.
        limit = SCAN_MEMORY_BYTES + SCAN_BYTES_PER_DIMENSION * space.dimensions
        connection.execute(f"set memory_limit = '{limit}B'; set threads = 2")
        yield connection


def record_space(connection: DuckDBPyConnection, space: Space) -> None:
    connection.execute("delete from spaces where space = ?", [space.name])
    connection.execute("insert into spaces values (?, ?, ?, ?, ?)", list(vars(space).values()))


@contextmanager
def writing_vectors(db: Database) -> Iterator[DuckDBPyConnection]:
    with db.write() as connection:
        # Compressing vectors takes three times as long as writing them, and makes them larger.
        connection.execute("set force_compression = 'uncompressed'")
        yield connection


def remove_space(db: Database, name: str) -> None:
    """Remove a space's vectors and the models that were fitted on it. Saved runs stay."""
    find_space(db.read(), name)
    with db.write() as connection:
        for table in ("embeddings", "spaces"):
            connection.execute(f"delete from {table} where space = ?", [name])
        if name == DEFAULT_SPACE:
            # The encoder will give the same vectors again, so its models stay valid.
            connection.execute("delete from synset_vectors")
        else:
            connection.execute("delete from models where space = ?", [name])
