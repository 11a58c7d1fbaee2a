"""The inflections and derivations of some words."""

from collections import defaultdict
from collections.abc import Collection

from lexstore.db.queries import Queries

FORMS = "select word, term, token, is_derived from word_family('inquiry') order by all"


class WordForms:
    """`terms` has each word or phrase, its terms, and the tokens that stand for each term."""

    def __init__(self, queries: Queries, words: Collection[str]) -> None:
        self.table = queries.table(FORMS, inquiry={"word": list(words)})
        self.terms: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        for word, term, token, _ in zip(*self.table.to_pydict().values(), strict=True):
            self.terms[word][term].append(token)

    def are_forms(self, word: str, other: str) -> bool:
        """Whether either is an inflection or derivation of the other, term for term."""
        return len(self.terms[word]) == len(self.terms[other]) and self.overlap(word, other)

    def overlap(self, word: str, other: str) -> bool:
        """Whether either holds a form of each term of the other: "legs" and "long-legged"."""
        return self._covers(word, other) or self._covers(other, word)

    def _covers(self, word: str, other: str) -> bool:
        return not any(map(self.terms[other].keys().isdisjoint, self.terms[word].values()))
