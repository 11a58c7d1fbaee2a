"""Ingesting the corpus counts of an `ic-*.dat` file, as WordNet::Similarity and NLTK have them."""

import re
from pathlib import Path

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lexstore import limits
from lexstore.db.changes import wordnet_changed
from lexstore.db.connect import first_row
from lexstore.db.database import Database
from lexstore.db.queries import Queries
from lexstore.errors import LexstoreError
from lexstore.ingest.files import locate, read_files
from lexstore.ingest.wordnets.contents import damaged
from lexstore.progress import warn
from lexstore.tabular.decoding import decode

COUNT_LINE = re.compile(
    r"([0-9]{1,8})([nv])\s+([0-9]{1,20}(?:\.[0-9]*)?(?:e[+-]?[0-9]{1,2})?)(?:\s+ROOT)?"
)
# The published files lack 59 verbs, which were below a cycle of hypernyms at the time.
MAX_SHARE_MISSING = 0.001
DERIVED_FROM_COUNTS = ("ingested_synsets", "ingested_taxonomies", "lineages")


def ingest_information_content(db: Database, source: Path) -> None:
    counts = _parse(source, decode(str(source), _read(source)))
    with db.write() as connection, Queries(connection).keep(counts=counts):
        _check_fit(connection, source)
        connection.execute("delete from corpus_counts")
        connection.execute(
            "insert into corpus_counts select synset_id, frequency, ? from counts order by 1",
            [source.name],
        )
        wordnet_changed(connection, only=DERIVED_FROM_COUNTS)


def remove_information_content(db: Database) -> None:
    if not db.read().execute("from corpus_counts limit 1").fetchall():
        raise LexstoreError(f"{db.path} holds no information-content file: it uses tag counts.")
    with db.write() as connection:
        connection.execute("delete from corpus_counts")
        wordnet_changed(connection, only=DERIVED_FROM_COUNTS)


def _read(source: Path) -> bytes:
    remedy = "Name a file such as ic-brown.dat, here or in NLTK's wordnet_ic."
    place = locate(source, remedy, corpus="wordnet_ic")
    found = read_files(place, lambda name: name == source.name, limits.MAX_COUNT_FILE_BYTES)
    if not found:
        raise LexstoreError(f"{source} does not exist as a file. {remedy}")
    return found.popitem()[1]


def _parse(source: Path, text: str) -> pa.Table:
    lines: dict[str, int] = {}
    frequencies = []
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line or line.startswith("wnver::"):
            continue
        if not (found := COUNT_LINE.fullmatch(line)):
            raise damaged(source, number, "not a synset and its count, as in 1740n 38")
        id = f"{int(found[1]):08}-{found[2]}"
        if lines.setdefault(id, number) != number:
            raise damaged(source, number, f"a second count for {id}")
        frequencies.append(float(found[3]))
    if not any(frequencies):
        raise LexstoreError(f"{source} holds no counts. Name a file such as ic-brown.dat.")
    return pa.table({"synset_id": [*lines], "line": [*lines.values()], "frequency": frequencies})


def _check_fit(connection: DuckDBPyConnection, source: Path) -> None:
    query = "select line, synset_id from counts anti join synsets on id = synset_id order by 1"
    if unknown := first_row(connection, query):
        raise LexstoreError(
            f"{source}, line {unknown[0]}: the store's wordnet has no synset {unknown[1]}. "
            "Counts fit only the version they were made for; NLTK's are for WordNet 3.0."
        )
    ((missing, first, total),) = connection.execute(
        "select count(*) - count(line), min(id) filter (line is null), count(*) from synsets "
        "left join counts on id = synset_id where pos in ('n', 'v') and origin = 'wordnet'"
    ).fetchall()
    gap = f"{source} has no line for {missing:,} noun and verb synsets, such as {first}"
    if missing > MAX_SHARE_MISSING * total:
        raise LexstoreError(
            f"{gap}, so it may be cut short. Fetch it again, or give those synsets the count 0."
        )
    if missing:
        warn(f"{gap}. They count as never seen.")
