"""Choosing the language that a file is read in."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from lexstore.db.database import Database
from lexstore.db.queries import Queries
from lexstore.errors import LexstoreError
from lexstore.tabular.language_codes import ENGLISH, main_language, parse_language

STORED = (
    "select min(value) from wordnet_details where element = 'Lexicon' and attribute = 'language'"
)


def stored_language(connection: DuckDBPyConnection) -> str | None:
    """The store's working language. None if nothing stated one, and English is assumed."""
    language: str | None = Queries(connection).column(STORED)[0]
    return language


@dataclass(frozen=True)
class LanguageChoice:
    """`asked` is the language that the user named, and `stored` is the store's."""

    asked: str | None = None
    stored: str | None = None

    @classmethod
    def of(cls, db: Database, code: str | None = None) -> "LanguageChoice":
        asked = None if code is None else parse_language(code)
        return cls(asked, stored_language(db.read()) if db.path.exists() else None)

    @property
    def wanted(self) -> str:
        """The language of a file that has no tags."""
        return self.asked or self.stored or ENGLISH

    def among(self, name: str, tags_of_labels: Iterable[Iterable[str]]) -> str:
        """The language of a file, given the tags of each concept's labels. A tag may be empty."""
        labelled = Counter(map(frozenset, tags_of_labels))
        del labelled[frozenset()]
        languages = [({*map(main_language, tags)}, count) for tags, count in labelled.items()]

        def share(*wanted: str) -> float:
            counts = (count for found, count in languages if not found.isdisjoint(wanted))
            return sum(counts) / max(labelled.total(), 1)

        tagged = sorted({language for found, _ in languages for language in found} - {""})
        named = self.asked or self.stored
        # Labels with no tag are in whatever language the user says.
        if named and (not tagged or main_language(named) in tagged or share("") >= 0.5):
            return named
        if self.asked:
            raise lacks_language(name, self.asked, tagged)
        if not tagged or share(ENGLISH, "") > 0.5:
            return ENGLISH
        return max(tagged, key=lambda language: (share(language), language == ENGLISH))


ANY_LANGUAGE = LanguageChoice()


def lacks_language(name: str, language: str, others: Iterable[str]) -> LexstoreError:
    return LexstoreError(
        f"{name} has no terms in {language_name(language)}. Give `lang=` one of its languages: "
        f"{', '.join(others)}."
    )


def language_name(language: str) -> str:
    return "English" if main_language(language) == ENGLISH else language
