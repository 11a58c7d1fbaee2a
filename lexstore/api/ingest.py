"""Loading a wordnet or a taxonomy, its corpus counts and translations, and dictionaries."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from lexstore.api.base import StoreBase
from lexstore.db.location import PathLike
from lexstore.tabular.arguments import parse_path

if TYPE_CHECKING:
    from lexstore.tabular.reader import Source


class IngestMethods(StoreBase):
    def ingest_wordnet(self, source: PathLike | None = None) -> None:
        """Load a wordnet, or else WordNet 3.0, and make the store if need be.

        `source` is a WNDB folder or zip, a WN-LMF file (plain, gzip or xz), or the name of a corpus
        that NLTK has downloaded, such as wordnet31.
        """
        from lexstore.history.releases import ingest_wordnet

        ingest_wordnet(self._db, None if source is None else parse_path(source))

    def ingest_information_content(self, source: PathLike) -> None:
        """Base the resnik, jcn and lin similarities on an `ic-*.dat` file, not on tag counts."""
        from lexstore.ingest.wordnets.information_content import ingest_information_content

        ingest_information_content(self._db, parse_path(source))

    def remove_information_content(self) -> None:
        """Go back to information content from the wordnet's own tag counts."""
        from lexstore.ingest.wordnets.information_content import remove_information_content

        remove_information_content(self._db)

    def ingest_taxonomy(
        self,
        source: PathLike,
        *,
        columns: Mapping[str, str | int] | None = None,
        id_range: str | None = None,
        lang: str | None = None,
    ) -> int:
        """Make a tree the store's hierarchy, and return the number of its concepts.

        `source` is SKOS or OWL (Turtle, RDF/XML, JSON-LD), OBO, or a table: of terms and parents,
        of paths, or with a column for each level. The store is made if need be. A later release
        takes the place of the one in the store, and your changes are replayed on it. `id_range` is
        FIRST..LAST, the ids that new concepts may get. `lang` is the working language. By default
        it is the store's, or else English if the file mostly has it, or else the file's commonest.
        """
        from lexstore.history.releases import ingest_taxonomy

        return ingest_taxonomy(self._db, parse_path(source), columns or {}, id_range, lang)

    def ingest_dictionary(
        self,
        source: "Source",
        name: str,
        *,
        columns: Mapping[str, str] | None = None,
        lang: str | None = None,
        replace: bool = False,
    ) -> int:
        """Keep a glossary's senses in `dictionary_senses`, and return how many there are.

        Ingesting the same senses again changes nothing. To store different senses under an existing
        name, pass `replace=True`. `lang` is the language to read from a file that has several. By
        default it is the store's.
        """
        from lexstore.ingest.dictionary import ingest_dictionary
        from lexstore.ingest.glossaries.reader import read_glossary
        from lexstore.ingest.taxonomies.languages import LanguageChoice

        senses = read_glossary(source, columns=columns, language=LanguageChoice.of(self._db, lang))
        ingest_dictionary(self._db, senses, name, replace=replace)
        return len(senses)

    def remove_dictionary(self, name: str) -> None:
        """Remove a dictionary. Runs made from it and senses accepted from it stay."""
        from lexstore.ingest.dictionary import remove_dictionary

        remove_dictionary(self._db, name)

    def ingest_translations(self, source: PathLike) -> None:
        """Attach other languages' words, definitions and examples to the store's synsets.

        `source` is a tab or WN-LMF file, a folder or archive of them, or the name of a corpus that
        NLTK has downloaded, such as omw-2.0. Another English wordnet brings only its ids.
        """
        from lexstore.ingest.translations.load import ingest_translations

        ingest_translations(self._db, parse_path(source))

    def remove_translations(self, name: str) -> None:
        """Remove the translations for a language code, or one lexicon by its name."""
        from lexstore.ingest.translations.load import remove_translations

        remove_translations(self._db, name)
