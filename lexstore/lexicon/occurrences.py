"""Finding a word in its context, in whatever form it has there."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lexstore.db.queries import Queries

WORD = re.compile(r"[^\W_]+")
# The encoder reads only the start of a long text, so it is given this many words on each side.
WORDS_AROUND = 40
# The words of a phrase may stand apart, as in "gave the whole thing up".
LONGEST_GAP = 3

STEMS = """
    with spelled as materialized (select word, plain_spelling(word) as spelling from inquiry)
    select word, spelling, spelling, '' from spelled
    union all
    select word, spelling, guess.stem, guess.pos
    from (select *, unnest(suffix_guesses(spelling)) as guess from spelled)
    union all
    select word, spelling, base, pos from spelled join inflections on form = spelling
    union all
    select word, spelling, lower(lemma), pos from spelled join sense_spellings using (spelling)
    where is_irregular
"""


class Occurrence(NamedTuple):
    """A word in a passage. `spans` has the start and end of each of its parts.

    `inflects` has each stem and part of speech that a part may be an inflection of.
    """

    passage: str
    spans: list[tuple[int, int]]
    inflects: set[tuple[str, str]]
    was_missing: bool = False

    @property
    def written(self) -> str:
        return " ".join(self.passage[start:end] for start, end in self.spans)

    @property
    def is_first(self) -> bool:
        return not WORD.search(self.passage, 0, self.spans[0][0])


class WordFinder:
    """Finds words in contexts. Both must be among the `texts` given to the constructor."""

    def __init__(self, queries: Queries, texts: set[str]) -> None:
        self._spelling: dict[str, str] = {}
        self._stems: defaultdict[str, set[tuple[str, str]]] = defaultdict(set)
        self._forms: defaultdict[str, set[str]] = defaultdict(set)
        words = list({word for text in texts for word in WORD.findall(text)})
        for word, spelling, stem, pos in queries.rows(STEMS, inquiry={"word": words}):
            self._spelling[word] = spelling
            self._forms[stem].add(word)
            if pos:
                self._stems[word].add((stem, pos))

    def find(self, spellings: Sequence[str], context: str) -> Occurrence:
        """The best match: fewest gaps, then the first spelling over other forms, then earliest."""
        words = WORD.findall(context)
        sought = [[self._spelling[word] for word in WORD.findall(text)] for text in spellings]

        def misfit(places: list[int]) -> tuple[int, bool, int]:
            gaps = places[-1] + 1 - places[0] - len(places)
            return gaps, [self._spelling[words[n]] for n in places] != sought[0], places[0]

        found = [places for terms in sought if terms for places in self._matches(terms, words)]
        if not found:
            return missing_from(context, spellings[0])
        places = min(found, key=misfit)
        inflects = set().union(*(self._stems[words[place]] for place in places))
        return Occurrence(*_passage(context, places), inflects)

    def _matches(self, terms: list[str], words: list[str]) -> Iterator[list[int]]:
        first, *others = (self._forms[term] for term in terms)
        for start in [place for place, word in enumerate(words) if word in first]:
            places = [start]
            for forms in others:
                following = range(len(words))[places[-1] + 1 :][: LONGEST_GAP + 1]
                places += [place for place in following if words[place] in forms][:1]
            if len(places) == len(terms):
                yield places


def missing_from(context: str, word: str) -> Occurrence:
    """A word that its context lacks is put in front of it, as a heading."""
    return Occurrence(f"{word}: {context}", [(0, len(word))], set(), was_missing=True)


def _passage(context: str, places: list[int]) -> tuple[str, list[tuple[int, int]]]:
    spans = [word.span() for word in WORD.finditer(context)]
    first, last = places[0] - WORDS_AROUND, places[-1] + WORDS_AROUND
    start = spans[first][0] if first > 0 else 0
    end = spans[last][1] if last + 1 < len(spans) else len(context)
    return context[start:end], [(spans[n][0] - start, spans[n][1] - start) for n in places]
