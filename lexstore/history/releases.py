"""Making a wordnet or a taxonomy the store's release: its first, or a later one."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from duckdb import DuckDBPyConnection

from lexstore.db import catalog
from lexstore.db.changes import wordnet_changed
from lexstore.db.connect import first_row
from lexstore.db.database import Database
from lexstore.db.queries import Queries, insert, numbered
from lexstore.errors import LexstoreError
from lexstore.garbage_collection import rare_collections
from lexstore.history.id_styles import IdRange
from lexstore.history.rebase import rebase
from lexstore.history.records import as_table, is_taxonomy, release_query, released_concepts
from lexstore.history.release_notes import ReleaseNotes
from lexstore.history.sql_edits import log_edits
from lexstore.history.tables import mark_as_logged, write_concepts, write_taxonomy
from lexstore.history.working_language import keep_language
from lexstore.ingest.taxonomies.languages import LanguageChoice
from lexstore.ingest.taxonomies.lmf import exported_taxonomy
from lexstore.ingest.taxonomies.load import TaxonomyFile, read_taxonomy
from lexstore.ingest.wordnets.contents import TABLES, WordnetContents
from lexstore.ingest.wordnets.load import describe_wordnet, read_wordnet, store_wordnet
from lexstore.ingest.wordnets.wordnet30 import BUNDLED, RECOGNISE_OFFSETS
from lexstore.progress import note, progress, warn
from lexstore.tabular.language_codes import ENGLISH, main_language

HAS_WORK = "select 1 from runs union select 1 from acceptances union select 1 from change_log"
# A taxonomy's ids may change with its format, and its labels with its language. A wordnet's ids are
# offsets, which another version gives to other synsets. Plain numbers recur in unrelated trees.
SHARE_KEPT = r"""
    with earlier as materialized (from earlier_release where not is_obsolete)
    select count(*) / greatest(
        least((select count(*) from earlier), (select count(*) from new_release)), 1
    )
    from earlier
    where (id, label) in (select (id, label) from new_release)
        or $1 and lower(label) in (select lower(label) from new_release)
        or $1 and regexp_matches(id, '\D') and id in (select id from new_release)
"""
LEAST_SHARE_KEPT = 0.25


def ingest_wordnet(db: Database, source: Path | None = None) -> None:
    """Make the wordnet at `source`, or else the bundled WordNet 3.0, the store's release."""
    with progress("Ingesting the wordnet", total=2) as advance:
        wordnet = read_wordnet(source or BUNDLED)
        advance(1)
        if file := exported_taxonomy(wordnet):
            with _new_release(db, file.description) as connection:
                _store_taxonomy(connection, file, id_range=None)
        else:
            with _new_release(db, wordnet) as connection:
                store_wordnet(connection, wordnet)
        advance(1)


@rare_collections()
def ingest_taxonomy(
    db: Database,
    source: Path,
    columns: Mapping[str, str | int],
    id_range: str | None,
    lang: str | None,
) -> int:
    """Make the file's tree the store's release, and return the number of its concepts."""
    if id_range:
        IdRange.parse(id_range)
    with progress("Ingesting the taxonomy", total=2) as advance:
        file = read_taxonomy(source, columns, LanguageChoice.of(db, lang))
        advance(1)
        with _new_release(db, file.description) as connection:
            _store_taxonomy(connection, file, id_range)
        advance(1)
    if main_language(file.language) != ENGLISH:
        note(f"The working language is {file.language}.")
    return sum(not concept.is_obsolete for concept in file.concepts)


def _store_taxonomy(
    connection: DuckDBPyConnection, file: TaxonomyFile, id_range: str | None
) -> None:
    """A range of ids holds for later releases too, until another is given."""
    keep_language(connection, file)
    (earlier_range,) = Queries(connection).column("select max(id_range) from taxonomy_source")
    connection.execute("delete from taxonomy_source; delete from release_concepts")
    insert(connection, "taxonomy_source", file.source, id_range=id_range or earlier_range)
    insert(connection, "release_concepts", numbered(as_table(file.concepts), "number"))
    describe_wordnet(connection, file.description)
    write_taxonomy(connection)


@contextmanager
def _new_release(db: Database, release: WordnetContents) -> Iterator[DuckDBPyConnection]:
    """Replay the log after a block that stores the release's rows."""
    notes = None
    with db.write(create=True) as connection:
        if first_row(connection, "from wordnet") is None:
            yield connection
        else:
            _set_earlier_release_aside(connection, release, db.path)
            yield connection
            notes = _replay_log(connection, db.path)
        connection.execute(RECOGNISE_OFFSETS)
        wordnet_changed(connection, only=catalog.derived_tables())
        mark_as_logged(connection)
    if notes:
        notes.show()


def _set_earlier_release_aside(
    connection: DuckDBPyConnection, release: WordnetContents, store: Path
) -> None:
    log_edits(connection)
    if is_taxonomy(connection) != (release.taxonomy_format is not None):
        _refuse_if_worked_on(connection, store)
        (name,) = Queries(connection).column("select name from wordnet")
        warn(f"A store holds one hierarchy, so {release.name} replaces {name} in {store}.")
        for table in (*TABLES, "release_concepts", "corpus_counts"):
            connection.execute(f"delete from {table}")
    connection.execute(f"create temp table earlier_release as {release_query(connection)}")
    if not is_taxonomy(connection):
        # Without the log's rows, the tables differ from the same files only by edits made in SQL.
        ids = Queries(connection).column("select id from changed_concepts")
        write_concepts(connection, dict.fromkeys(ids) | released_concepts(connection, ids))
    connection.execute("delete from changed_concepts")


def _replay_log(connection: DuckDBPyConnection, store: Path) -> ReleaseNotes | None:
    connection.execute(f"create temp table new_release as {release_query(connection)}")
    connection.execute("delete from corpus_counts where synset_id not in (select id from synsets)")
    (share_kept,) = Queries(connection).column(SHARE_KEPT, is_taxonomy(connection))
    if share_kept >= LEAST_SHARE_KEPT:
        return ReleaseNotes.of(connection, rebase(connection))
    _refuse_if_worked_on(connection, store)
    connection.execute("delete from retired_ids; delete from corpus_counts")
    return None


def _refuse_if_worked_on(connection: DuckDBPyConnection, store: Path) -> None:
    if first_row(connection, HAS_WORK):
        raise LexstoreError(
            f"{store} has saved runs or changes that refer to its present hierarchy, and this "
            "file is not a release of that one. A store holds one wordnet or taxonomy: name a "
            "new file for this one."
        )
