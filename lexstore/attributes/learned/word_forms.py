"""The inflections and derivations of some words."""

from collections import defaultdict
from collections.abc import Collection

from lexstore.db.queries import Queries

FORMS = "select word, term, token, is_derived from word_family('inquiry') order by all"


class WordForms:
    def __init__(self, queries: Queries, words: Collection[str]) -> None:
        self.table = queries.table(FORMS, inquiry={"word": list(words)})
        self._tokens: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        columns = (self.table[name].to_pylist() for name in ("word", "term", "token"))
        for word, term, token in zip(*columns, strict=True):
            self._tokens[word][term].append(token)

    def terms(self, word: str) -> list[list[str]]:
        """For each term of the word or phrase, the tokens that stand for it."""
        return list(self._tokens[word].values())

    def are_forms(self, word: str, other: str) -> bool:
        """Whether either is an inflection or derivation of the other, term for term."""
        return len(self._tokens[word]) == len(self._tokens[other]) and self.overlap(word, other)

    def overlap(self, word: str, other: str) -> bool:
        """Whether either holds a form of each term of the other: "legs" and "long-legged"."""
        return self._covers(word, other) or self._covers(other, word)

    def _covers(self, word: str, other: str) -> bool:
        terms, others = self._tokens[word].values(), self._tokens[other].keys()
        return not any(map(others.isdisjoint, terms))
