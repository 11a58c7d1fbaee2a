"""The paper's components (section 3), each of which decides triples that the last left open."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import compress
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import ArrayLike, NDArray

from lexstore.attributes.triples import TRIPLE, Answer, Triple
from lexstore.db.connect import literal
from lexstore.db.database import Database
from lexstore.db.queries import Queries, table_of
from lexstore.embeddings.word_vectors import vector_table
from lexstore.inference import FeatureList

Pair = tuple[str, str]
Cosines = NDArray[np.float64]
Flags = NDArray[np.bool_]

SUB_FEATURES = FeatureList(
    "sub", {"difference_cosine": "The attribute with the first concept minus the second"}
)
PAIR = ("concept", "attribute")
PLACE = "name || if(distance = 0, '', ' (' || distance || ' up)')"
MATCHES = f"""
    select
        concept, attribute, distance,
        {PLACE} || ': ' || if(source = 'definition', '', source || ' ') || '"' || text || '"'
    from text_matches('asked_pairs', 'asked_texts')
"""
WORDS_OF_TEXTS = """
    select unnest(tokens) from asked_texts semi join asked_pairs using (concept)
    except
    select word from stopwords
"""
CLOSEST = f"""
    select concept, attribute, cosine, word, {PLACE}
    from closest_words('asked_pairs', 'asked_texts', 'asked_vectors')
"""


class Thresholds(NamedTuple):
    """A best cosine above `upper` means "has the attribute", and one below `lower` "lacks it"."""

    upper: float
    lower: float

    def is_clear(self, cosines: Cosines) -> Flags:
        return (cosines > self.upper) | (cosines < self.lower)

    def rules(self, first: Cosines, second: Cosines) -> tuple[Flags, Flags]:
        """Whether a rule applies, and whether it says yes. No rule applies to a cosine of NaN."""
        applies = self.is_clear(first) & self.is_clear(second)
        return applies, (first > self.upper) & (second < self.lower)


PAPERS_THRESHOLDS = Thresholds(upper=0.75, lower=0.23)


class Cascade(Queries):
    """The verdicts on some triples. In a `with` block, call components in order, then `answers`."""

    def __init__(self, db: Database, triples: Sequence[Triple], space: str) -> None:
        super().__init__(db.read())
        self._db, self._triples, self._space = db, triples, space
        concepts = list({word for triple in triples for word in triple[:2]})
        self.keep(asked={"word": concepts}, asked_senses="from lookup_words('asked')")
        self._verdicts: dict[Triple, tuple[bool, str, str]] = {}
        self._distances: dict[Pair, int] = {}
        self._closest_words: dict[Pair, str] = {}

    @property
    def undecided(self) -> list[Triple]:
        return [triple for triple in dict.fromkeys(self._triples) if triple not in self._verdicts]

    def string_match(self, extras: Sequence[str]) -> None:
        listed = ", ".join(map(literal, extras))
        self.keep(asked_texts=f"from concept_texts('asked_senses', [{listed}])")
        pairs = _distinct(PAIR, (pair for triple in self._triples for pair in _pairs(triple)))
        found = {}
        for concept, attribute, distance, place in self.rows(MATCHES, asked_pairs=pairs):
            self._distances[concept, attribute] = distance
            found[concept, attribute] = f"{concept} has '{attribute}' in {place}"
        for triple in self.undecided:
            first, second = _pairs(triple)
            if first in found or second in found:
                sides = (first, second) if first in found else (second, first)
                reasons = (found.get(pair, f"no definition of {pair[0]} has it") for pair in sides)
                self._verdicts[triple] = second not in found, "; ".join(reasons), "def"

    def definition_similarity(self, thresholds: Thresholds) -> None:
        # A rule needs both cosines to be outside the thresholds. Few first concepts pass, so the
        # second concept is scored only for those.
        first = self.best_cosines(self.undecided, side=0)
        is_clear = thresholds.is_clear(first)
        triples = list(compress(self.undecided, is_clear))
        applies, says_yes = thresholds.rules(first[is_clear], self.best_cosines(triples, side=1))
        for triple, answer in compress(zip(triples, says_yes.tolist(), strict=True), applies):
            sides = "; ".join(self._closest_words[pair] for pair in _pairs(triple))
            self._verdicts[triple] = answer, f"closest to '{triple[2]}': {sides}", "def-sim"

    def vector_similarity(self) -> None:
        for triple, (first, second, _) in self.cosines(self.undecided).items():
            if first is not None and second is not None:
                sides = f"{first:.3f} with {triple[0]} and {second:.3f} with {triple[1]}"
                reason = f"the cosine of '{triple[2]}' is {sides}"
                self._verdicts[triple] = first > second, reason, "sim"

    def vector_subtraction(self, classifier: bytes) -> None:
        cosines = self.cosines(self.undecided)
        answers = classify(classifier, [difference or 0.0 for *_, difference in cosines.values()])
        for triple, answer in zip(cosines, answers.tolist(), strict=True):
            first, second, attribute = triple
            *sides, difference = cosines[triple]
            if difference is not None:
                cosine = f"the cosine of '{attribute}' with {first} minus {second}"
                reason = f"{cosine} is {difference:.3f}, which is {'' if answer else 'not '}enough"
                self._verdicts[triple] = answer, reason, "sub"
            elif None not in sides:
                self._verdicts[triple] = False, f"{first} and {second} have the same vector", "sub"

    def answers(self, components: Sequence[str]) -> list[Answer]:
        """Each triple's verdict, or else no, and the words that these components could not read."""
        reads_texts, reads_vectors = "def" in components, components != ["def"]
        in_wordnet = set(self.column("select distinct word from asked_senses"))
        in_space = set(self._vectors["word"].to_pylist() if reads_vectors else ())
        answers = []
        for triple in self._triples:
            unmatched = "no definition of {} or {} has '{}'".format(*triple) if reads_texts else ""
            answer, reason, component = self._verdicts.get(triple, (False, unmatched, "none"))
            gaps = []
            if reads_texts:
                gaps += [(w, "is not in the wordnet") for w in triple[:2] if w not in in_wordnet]
            if reads_vectors:
                words = zip(triple, self._as_words(triple), strict=True)
                gaps += [(typed, "has no vector") for typed, word in words if word not in in_space]
            reasons = filter(None, [reason, *map(" ".join, dict.fromkeys(gaps))])
            first, second = _pairs(triple)
            answers.append(
                {
                    "discriminative": answer,
                    "evidence": "; ".join(reasons),
                    "decided_by": component,
                    "distance1": self._distances.get(first),
                    "distance2": self._distances.get(second),
                    "unknown_words": list(dict(gaps)),
                }
            )
        return answers

    def best_cosines(self, triples: Sequence[Triple], side: int) -> Cosines:
        """For concept 0 or 1 of each triple, the cosine of its texts' closest word, or NaN.

        The texts are those that `string_match` has gathered.
        """
        pairs = [(triple[side], triple[2]) for triple in triples]
        self.keep(asked_pairs=_distinct(PAIR, pairs))
        others = set(self.column(WORDS_OF_TEXTS)).difference(self._vectors["word"].to_pylist())
        vectors = [self._vectors, vector_table(self._db, self._space, list(others))]
        rows = self.rows(CLOSEST, asked_vectors=pa.concat_tables(vectors))
        cosines = {}
        for concept, attribute, cosine, word, place in rows:
            cosines[concept, attribute] = cosine
            described = f"for {concept}, '{word}' at {cosine:.3f} in {place}"
            self._closest_words[concept, attribute] = described
        return np.array([cosines.get(pair, np.nan) for pair in pairs])

    def cosines(self, triples: Sequence[Triple]) -> dict[Triple, tuple[float | None, ...]]:
        """The attribute's cosine with each concept, and with the first minus the second."""
        rows = self.rows(
            "from triple_cosines('asked_triples', 'asked_vectors')",
            asked_triples=_distinct(TRIPLE, map(self._as_words, triples)),
            asked_vectors=self._vectors,
        )
        found = {row[:3]: row[3:] for row in rows}
        return {triple: found[self._as_words(triple)] for triple in triples}

    @cached_property
    def _vectors(self) -> pa.Table:
        words = {word for triple in self._triples for word in self._as_words(triple)}
        return vector_table(self._db, self._space, list(words))

    @cached_property
    def _lemmas(self) -> dict[str, str]:
        return dict(self.rows("select word, lemma from asked_senses where match = 'id'"))

    def _as_words(self, triple: Triple) -> Triple:
        """A concept that was given as a synset has the vector of its lemma."""
        first, second, attribute = triple
        return self._lemmas.get(first, first), self._lemmas.get(second, second), attribute


def classify(classifier: bytes, cosines: ArrayLike) -> Flags:
    """The answers of the classifier of `sub`."""
    features = SUB_FEATURES.matrix({"difference_cosine": cosines})
    if len(features) == 0:
        return np.zeros(0, dtype=bool)
    (labels,) = SUB_FEATURES.load(classifier).run(["label"], {"X": features})
    return np.asarray(labels, dtype=bool).ravel()


def _pairs(triple: Triple) -> tuple[Pair, Pair]:
    first, second, attribute = triple
    return (first, attribute), (second, attribute)


def _distinct(names: Sequence[str], rows: Iterable[tuple[str, ...]]) -> pa.Table:
    return table_of(set(rows), pa.schema(dict.fromkeys(names, pa.string())))
