"""Other languages."""

from lexstore.api.base import StoreBase
from lexstore.db.location import PathLike
from lexstore.lexicon import languages
from lexstore.lexicon.results import Named, Translation
from lexstore.tabular.arguments import parse_path, parse_text


class TranslationsMethods(StoreBase):
    def ingest_translations(self, source: PathLike) -> None:
        """Attach other languages' words, definitions and examples to the store's synsets.

        `source` is a tab or WN-LMF file, a folder or archive of them, or the name of a corpus that
        NLTK has downloaded, such as omw-1.4. Another English wordnet brings only its ids.
        """
        from lexstore.ingest.translations.load import ingest_translations

        ingest_translations(self._db, parse_path(source))

    def remove_translations(self, name: str) -> None:
        """Remove the translations for a language code, or one lexicon by its name."""
        from lexstore.ingest.translations.load import remove_translations

        remove_translations(self._db, name)

    def translate(
        self,
        word: Named,
        from_lang: str | None = None,
        to_lang: str | None = None,
        *,
        pos: str | None = None,
    ) -> list[Translation]:
        """The words of one language for each sense of a word of another; [] on a miss.

        A language that is not given is the wordnet's own.
        """
        source, target = (languages.language_named(self._db, code) for code in (from_lang, to_lang))
        senses = languages.senses(self._db, parse_text(word), pos, source)
        return languages.translate(self._db, senses, target)
