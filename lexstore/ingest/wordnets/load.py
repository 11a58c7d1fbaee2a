"""Reading a wordnet, whichever format it came in, and storing its rows."""

from pathlib import Path

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lexstore.db.changes import has_origin, hash_of
from lexstore.db.connect import first_row
from lexstore.db.queries import Queries, insert
from lexstore.errors import LexstoreError
from lexstore.ingest.files import locate, read_files
from lexstore.ingest.wordnets import lmf, wndb
from lexstore.ingest.wordnets.contents import TABLES, WordnetContents
from lexstore.progress import warn


def read_wordnet(source: Path) -> WordnetContents:
    """A single file is WN-LMF, and a folder or an archive is WNDB."""
    remedy = "Name a wordnet's folder or file, or a corpus that NLTK has, such as wordnet31."
    source = locate(source, remedy)
    files = read_files(source, lambda name: name in wndb.FILES)
    wordnet = lmf.read(source, files[source]) if source in files else wndb.read(source, files)
    if not wordnet.tables["synsets"].num_rows:
        raise LexstoreError(f"{source} holds no synsets. Name a complete wordnet.")
    return wordnet


def store_wordnet(connection: DuckDBPyConnection, wordnet: WordnetContents) -> None:
    """Replace the wordnet's rows. From the same files, replace only the tables that were edited."""
    if first_row(connection, "select checksum from wordnet") != (wordnet.checksum,):
        for table in TABLES:
            connection.execute(f"delete from {table}")
        for table, rows in wordnet.tables.items():
            insert(connection, table, rows)
    elif edited := [table for table in TABLES if _restore_table(connection, table, wordnet)]:
        warn(f"Restored the tables that differed from the wordnet's files: {', '.join(edited)}.")
    describe_wordnet(connection, wordnet)


def describe_wordnet(connection: DuckDBPyConnection, wordnet: WordnetContents) -> None:
    """Write the one row of the table `wordnet`."""
    description = {name: value for name, value in vars(wordnet).items() if name != "tables"}
    connection.execute("delete from wordnet")
    insert(connection, "wordnet", pa.Table.from_pylist([description]))


def _restore_table(connection: DuckDBPyConnection, table: str, wordnet: WordnetContents) -> bool:
    columns = "* exclude origin" if has_origin(connection, table) else "*"
    with Queries(connection).keep(original=f"select {columns} from {table} limit 0"):
        if table in wordnet.tables:
            insert(connection, "original", wordnet.tables[table])
        present = hash_of(connection, [f"(select {columns} from {table})"])
        if is_edited := present != hash_of(connection, ["original"]):
            connection.execute(f"delete from {table}; insert into {table} by name from original")
    return is_edited
