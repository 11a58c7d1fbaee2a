"""Keeping a taxonomy's working language, which is that of its words and of the log's texts."""

from duckdb import DuckDBPyConnection

from lexstore.db.connect import first_row
from lexstore.errors import LexstoreError
from lexstore.ingest.taxonomies.languages import language_name, stored_language
from lexstore.ingest.taxonomies.load import TaxonomyFile
from lexstore.tabular.language_codes import main_language

UNPUBLISHED_TEXTS = """
    from change_log
    where status in ('applied', 'waiting')
        and kind not in ('move', 'merge', 'make obsolete', 'annotate')
"""
TRANSLATED = "from release_concepts where translations is not null limit 1"
# A wordnet's WN-LMF file states its language in the same row.
FORGET = "delete from wordnet_details where element = 'Lexicon' and attribute = 'language'"
KEEP = "insert into wordnet_details (element, attribute, value) values ('Lexicon', 'language', ?)"


def keep_language(connection: DuckDBPyConnection, file: TaxonomyFile) -> None:
    """To be called while the store still has its earlier release."""
    _refuse_to_mislabel_changes(connection, file)
    connection.execute(FORGET)
    connection.execute(KEEP, [file.language])


def _refuse_to_mislabel_changes(connection: DuckDBPyConnection, file: TaxonomyFile) -> None:
    """For a file in one language, another code only corrects what that language is called."""
    earlier = stored_language(connection)
    if earlier is None or main_language(earlier) == main_language(file.language):
        return
    is_multilingual = any(concept.translations for concept in file.concepts)
    was_multilingual = first_row(connection, TRANSLATED) is not None
    if (is_multilingual or was_multilingual) and first_row(connection, UNPUBLISHED_TEXTS):
        raise LexstoreError(
            f"The store has changes in {language_name(earlier)} that its release lacks, and they "
            f"would pass for {language_name(file.language)}. Export them, and ingest that export "
            "before you change the language. `Store.undo(all=True)` takes them back instead."
        )
