"""Turning a taxonomy into the wordnet's tables, for the wordnets' loader to store."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

import pyarrow as pa

from lexstore.db.database import Database
from lexstore.db.queries import numbered, table_of
from lexstore.errors import LexstoreError
from lexstore.ingest.taxonomies import published, tables
from lexstore.ingest.taxonomies.concepts import Concept
from lexstore.ingest.wordnets.contents import WordnetContents
from lexstore.ingest.wordnets.load import store_wordnet
from lexstore.ingest.wordnets.scratch import scratch_database, wordnet_tables
from lexstore.progress import progress
from lexstore.tabular.names import split_sheet
from lexstore.tabular.sources import read_bytes

WORDS = pa.list_(pa.string())
PARENTS = pa.list_(pa.struct({"id": "string", "line": "int64", "is_instance": "bool"}))
CONCEPTS = pa.schema(
    {"id": "string", "labels": WORDS, "definition": "string", "examples": WORDS, "parents": PARENTS}
)


def ingest_taxonomy(db: Database, source: Path, columns: Mapping[str, str | int]) -> int:
    """Make the file's tree the store's hierarchy, and return the number of its concepts."""
    with progress("Ingesting the taxonomy", total=2) as advance:
        contents = _read(source, columns)
        advance(1)
        store_wordnet(db, contents)
        advance(1)
    return len(contents.tables["synsets"])


def _read(source: Path, columns: Mapping[str, str | int]) -> WordnetContents:
    path, _ = split_sheet(source)
    if path == "-":
        raise LexstoreError("A taxonomy cannot come from standard input. Name its file.")
    data = read_bytes(path, path)
    if (taxonomy := published.parse(path, data)) and columns:
        raise LexstoreError(f"{source} is not a table, so it has no columns. Leave out `columns=`.")
    taxonomy = taxonomy or tables.read(source, columns)
    made = _wordnet_tables(taxonomy.checked_concepts())
    if taxonomy.format == "table":
        # Checksum the tree instead of the file: saving a table in another format does not change
        # the tree, while choosing other columns does.
        data = repr([rows.to_pydict() for rows in made.values()]).encode()
    else:
        reserved = pa.array([sorted({*taxonomy.obsolete, *taxonomy.other_ids})], WORDS)
        made["taxonomy_source"] = pa.table({"content": [data], "reserved_ids": reserved})
    return WordnetContents(
        name=taxonomy.title or Path(path).stem,
        version=taxonomy.version,
        license=taxonomy.license,
        checksum=hashlib.sha256(data).hexdigest(),
        tables=made,
        taxonomy_format=taxonomy.format,
    )


def _wordnet_tables(concepts: list[Concept]) -> dict[str, pa.Table]:
    rows = [
        (c.id, [c.label or c.id, *c.synonyms], c.definition, c.examples, c.parents)
        for c in concepts
    ]
    with scratch_database(concepts=numbered(table_of(rows, CONCEPTS), "number")) as converter:
        converter.execute(Path(__file__).with_suffix(".sql").read_text("utf-8"))
        return wordnet_tables(converter)
