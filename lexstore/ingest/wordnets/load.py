"""Putting a wordnet in the store, whichever format it came in."""

import zipfile
from dataclasses import replace
from importlib.resources import files
from pathlib import Path

from duckdb import DuckDBPyConnection

from lexstore.db.changes import has_origin, hash_of, wordnet_changed
from lexstore.db.connect import first_row
from lexstore.db.database import Database
from lexstore.db.queries import Queries, insert
from lexstore.errors import LexstoreError
from lexstore.ingest.wordnets import lmf, wndb
from lexstore.ingest.wordnets.contents import TABLES, WordnetContents
from lexstore.ingest.wordnets.interlingual import with_ilis
from lexstore.ingest.wordnets.nltk_data import find_corpus
from lexstore.progress import note, progress, warn

BUNDLED = Path(str(files("lexstore") / "data" / "wordnet-3.0.zip"))
# A version number does not settle this: Debian's WordNet 3.0 has offsets of its own. So the count
# and the sum of the offsets are compared with those of Princeton's files.
RECOGNISE_OFFSETS = r"""
    update wordnet set has_wn30_offsets = (
        select count(*) = 117659 and sum(id[:8]::bigint) = 674692361024
        from synsets where regexp_full_match(id, '[01]\d{7}-[nvasr]')
    )
"""
ACCEPTED_WITHOUT_A_SYNSET = """
    select synset_id from senses where origin = 'accepted'
    union select target_id from relations where origin = 'accepted'
    except select id from synsets
"""


def ingest_wordnet(db: Database, source: Path | None = None) -> None:
    """Make the wordnet at `source`, or else the bundled WordNet 3.0, the store's wordnet."""
    with progress("Ingesting the wordnet", total=2) as advance:
        wordnet = _read(source or BUNDLED)
        advance(1)
        store_wordnet(db, wordnet)
        advance(1)


def store_wordnet(db: Database, wordnet: WordnetContents) -> None:
    with db.write(create=True) as connection:
        if first_row(connection, "select checksum from wordnet") == (wordnet.checksum,):
            _restore(connection, wordnet, db.path)
        else:
            _refuse_to_orphan_results(connection, db.path)
            _warn_of_another_kind(connection, wordnet, db.path)
            _replace(connection, wordnet)
        _describe(connection, wordnet)
        wordnet_changed(connection)


def _read(source: Path) -> WordnetContents:
    place = source
    if not place.exists() and len(source.parts) == 1:
        place = find_corpus(source.name) or place
    if not place.exists():
        raise LexstoreError(
            f"{source} does not exist. Name a wordnet's folder or file, or a corpus that NLTK "
            "has downloaded, such as wordnet31."
        )
    is_wndb = place.is_dir() or place.suffix.lower() == ".zip" or zipfile.is_zipfile(place)
    wordnet = (wndb.read if is_wndb else lmf.read)(place)
    synsets = with_ilis(wordnet.tables["synsets"])
    return replace(wordnet, tables={**wordnet.tables, "synsets": synsets})


def _refuse_to_orphan_results(connection: DuckDBPyConnection, store: Path) -> None:
    in_use = "select 1 from runs union all select 1 from acceptances"
    if first_row(connection, in_use):
        raise LexstoreError(
            f"{store} has saved runs or accepted senses that refer to its present wordnet. "
            "A store holds one wordnet: name a new file for this one."
        )


def _warn_of_another_kind(
    connection: DuckDBPyConnection, wordnet: WordnetContents, store: Path
) -> None:
    held = first_row(connection, "select name, taxonomy_format is null from wordnet")
    if held and held[1] != (wordnet.taxonomy_format is None):
        warn(f"A store holds one hierarchy, so {wordnet.name} replaces {held[0]} in {store}.")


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


def _replace(connection: DuckDBPyConnection, wordnet: WordnetContents) -> None:
    for table in (*TABLES, "corpus_counts"):
        connection.execute(f"delete from {table}")
    for table, rows in wordnet.tables.items():
        insert(connection, table, rows)


def _describe(connection: DuckDBPyConnection, wordnet: WordnetContents) -> None:
    connection.execute("delete from wordnet")
    columns = ["name", "version", "license", "checksum", "lexicon_id", "taxonomy_format"]
    connection.execute(
        f"insert into wordnet ({', '.join(columns)}) values (?, ?, ?, ?, ?, ?)",
        [getattr(wordnet, column) for column in columns],
    )
    connection.execute(RECOGNISE_OFFSETS)
