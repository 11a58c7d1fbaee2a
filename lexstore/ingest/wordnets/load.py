"""Putting a wordnet in the store, whichever format it came in."""

from pathlib import Path

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lexstore.db.changes import has_origin, hash_of, wordnet_changed
from lexstore.db.connect import first_row
from lexstore.db.database import Database
from lexstore.db.queries import Queries, insert
from lexstore.errors import LexstoreError
from lexstore.ingest.files import locate, read_files
from lexstore.ingest.wordnets import lmf, wndb
from lexstore.ingest.wordnets.contents import TABLES, WordnetContents
from lexstore.ingest.wordnets.wordnet30 import BUNDLED, RECOGNISE_OFFSETS
from lexstore.progress import note, progress, warn

ACCEPTED_WITHOUT_A_SYNSET = """
    select synset_id from senses where origin = 'accepted'
    union select target_id from relations where origin = 'accepted'
    except select id from synsets
"""


def ingest_wordnet(db: Database, source: Path | None = None) -> None:
    """Make the wordnet at `source`, or else the bundled WordNet 3.0, the store's wordnet."""
    with progress("Ingesting the wordnet", total=2) as advance:
        wordnet = read_wordnet(source or BUNDLED)
        advance(1)
        store_wordnet(db, wordnet)
        advance(1)


def store_wordnet(db: Database, wordnet: WordnetContents) -> None:
    with db.write(create=True) as connection:
        if first_row(connection, "select checksum from wordnet") == (wordnet.checksum,):
            _restore(connection, wordnet, db.path)
        else:
            _replace(connection, wordnet, db.path)
        connection.execute("delete from wordnet")
        description = {name: value for name, value in vars(wordnet).items() if name != "tables"}
        insert(connection, "wordnet", pa.Table.from_pylist([description]))
        connection.execute(RECOGNISE_OFFSETS)
        wordnet_changed(connection)


def read_wordnet(source: Path) -> WordnetContents:
    """A single file is WN-LMF, and a folder or an archive is WNDB."""
    remedy = "Name a wordnet's folder or file, or a corpus that NLTK has, such as wordnet31."
    source = locate(source, remedy)
    files = read_files(source, lambda name: name in wndb.FILES)
    wordnet = lmf.read(source, files[source]) if source in files else wndb.read(source, files)
    if not wordnet.tables["synsets"].num_rows:
        raise LexstoreError(f"{source} holds no synsets. Name a complete wordnet.")
    return wordnet


def _replace(connection: DuckDBPyConnection, wordnet: WordnetContents, store: Path) -> None:
    if first_row(connection, "select 1 from runs union all select 1 from acceptances"):
        raise LexstoreError(
            f"{store} has saved runs or accepted senses that refer to its present wordnet. "
            "A store holds one wordnet: name a new file for this one."
        )
    held = first_row(connection, "select name, taxonomy_format is null from wordnet")
    if held and held[1] != (wordnet.taxonomy_format is None):
        warn(f"A store holds one hierarchy, so {wordnet.name} replaces {held[0]} in {store}.")
    for table in (*TABLES, "corpus_counts"):
        connection.execute(f"delete from {table}")
    for table, rows in wordnet.tables.items():
        insert(connection, table, rows)


def _restore(connection: DuckDBPyConnection, wordnet: WordnetContents, store: Path) -> None:
    """Undo any edit of the ingested rows. Accepted senses and runs stay."""
    edited = [table for table in TABLES if _restore_table(connection, table, wordnet)]
    if missing := first_row(connection, ACCEPTED_WITHOUT_A_SYNSET):
        raise LexstoreError(
            f"{store} is as it was: an accepted sense rests on the synset {missing[0]}, which this "
            "wordnet does not have. Take the sense back with `Store.undo()`, and ingest again."
        )
    if edited:
        warn(f"Restored the tables that differed from the wordnet's files: {', '.join(edited)}.")
    else:
        note(f"{store} holds this wordnet already.")


def _restore_table(connection: DuckDBPyConnection, table: str, wordnet: WordnetContents) -> bool:
    ingested, columns = f"from {table}", "*"
    if has_origin(connection, table):
        ingested, columns = f"from {table} where origin <> 'accepted'", "* exclude origin"
    with Queries(connection).keep(original=f"select {columns} from {table} limit 0"):
        if table in wordnet.tables:
            insert(connection, "original", wordnet.tables[table])
        present = hash_of(connection, [f"(select {columns} {ingested})"])
        if is_edited := present != hash_of(connection, ["original"]):
            connection.execute(f"delete {ingested}; insert into {table} by name from original")
    return is_edited
