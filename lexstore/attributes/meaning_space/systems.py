"""The systems of Sommerauer, Fokkens and Vossen, "Meaning_space at SemEval-2018 Task 10"."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexstore.attributes.meaning_space import subtraction
from lexstore.attributes.meaning_space.cascade import Cascade, best_cosines
from lexstore.attributes.meaning_space.evidence import PaperEvidence, pairs_of
from lexstore.attributes.meaning_space.thresholds import (
    PAPERS_THRESHOLDS,
    Thresholds,
    search_thresholds,
)
from lexstore.attributes.protocol import triple_keys, triples_of
from lexstore.attributes.scorer import mean_f1
from lexstore.db.database import Database
from lexstore.db.queries import chunks_of
from lexstore.embeddings.encoding import prepare_gloss_words
from lexstore.embeddings.spaces import DEFAULT_SPACE, find_space
from lexstore.errors import LexstoreError
from lexstore.inference import checksum
from lexstore.progress import note
from lexstore.runs.models import load_model, save_model, training_keys
from lexstore.runs.system import System

EXTRAS = ("synonyms", "hypernyms", "meronyms")


@dataclass(frozen=True)
class PaperSystem(System):
    """A system is the components that its `decide` calls."""

    chunk_size = 30_000

    def answer(self, db: Database, items: pa.Table) -> pa.Table:
        space = getattr(self, "embeddings", DEFAULT_SPACE)
        with PaperEvidence(db, triples_of(items), space) as evidence:
            cascade = Cascade(evidence)
            self.decide(db, cascade)
            return cascade.answers(items["item"])

    def prepare(self, db: Database) -> None:
        """Refuse a missing space or model, or wrong thresholds, before any work is done."""
        self.settings(db)

    @abstractmethod
    def decide(self, db: Database, cascade: Cascade) -> None: ...


@dataclass(frozen=True)
class Def(PaperSystem):
    """String match in the definitions of a concept's senses and their hypernyms."""

    name = "def"

    extras: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for extra in set(self.extras) - set(EXTRAS):
            raise LexstoreError(f"`extras=` takes {', '.join(EXTRAS)}, not {extra!r}.")

    def decide(self, db: Database, cascade: Cascade) -> None:
        cascade.string_match(self.extras)


@dataclass(frozen=True)
class Sim(PaperSystem):
    """Yes if the attribute's vector is closer to the first concept's than to the second's."""

    name = "sim"

    embeddings: str = DEFAULT_SPACE

    def settings(self, db: Database) -> dict[str, Any]:
        return super().settings(db) | {"vectors": find_space(db.read(), self.embeddings).checksum}

    def decide(self, db: Database, cascade: Cascade) -> None:
        cascade.vector_similarity()


@dataclass(frozen=True)
class Sub(Sim):
    """A classifier on the cosine of the attribute with the first concept minus the second."""

    name = "sub"

    def settings(self, db: Database) -> dict[str, Any]:
        vectors = super().settings(db)
        classifier = subtraction.classifier(db, self.embeddings)
        return vectors | {"classifier": checksum(classifier)}

    def decide(self, db: Database, cascade: Cascade) -> None:
        cascade.vector_subtraction(subtraction.classifier(db, self.embeddings))

    def train(self, db: Database, labelled: pa.Table) -> dict[str, object]:
        with PaperEvidence(db, triples_of(labelled), self.embeddings) as evidence:
            features = np.array(evidence.cosines(evidence.triples), np.float64)[:, 2]
        labels = np.asarray(labelled["label"])
        usable = _require_both_classes(labels, ~np.isnan(features), self.embeddings)
        onnx = subtraction.fit(features, labels)
        with db.write() as connection:
            save_model(connection, self.name, self.embeddings, {}, onnx, triple_keys(labelled))
        answers = usable & subtraction.classify(onnx, np.nan_to_num(features))
        return {"usable": int(usable.sum()), "training_f1": mean_f1(answers, labels)}

    def trained_on(self, db: Database) -> set[str]:
        return training_keys(db.read(), self.name, self.embeddings)


@dataclass(frozen=True)
class DefSim(Def):
    """String match, then the similarity rules, then the vector system `fallback` if there is one.

    A threshold that is not given is the one trained for the space, or else the paper's.
    """

    name = "def-sim"
    fallback: ClassVar[type[Sim] | None] = None

    embeddings: str = DEFAULT_SPACE
    upper: float | None = None
    lower: float | None = None

    def prepare(self, db: Database) -> None:
        super().prepare(db)
        if self.embeddings == DEFAULT_SPACE:
            prepare_gloss_words(db)

    def settings(self, db: Database) -> dict[str, Any]:
        vectors = (self.fallback or Sim)(self.embeddings).settings(db)
        return super().settings(db) | vectors | self._thresholds(db)._asdict()

    def decide(self, db: Database, cascade: Cascade) -> None:
        cascade.string_match(self.extras)
        cascade.definition_similarity(self._thresholds(db))
        if self.fallback:
            self.fallback(self.embeddings).decide(db, cascade)

    def train(self, db: Database, labelled: pa.Table) -> dict[str, object]:
        if self.fallback is Sub:
            Sub(self.embeddings).train(db, labelled)
        self.prepare(db)
        chunks = [self._without_rules(db, chunk) for chunk in chunks_of(labelled, self.chunk_size)]
        first, second, otherwise = map(np.concatenate, zip(*chunks, strict=True))
        labels = np.asarray(labelled["label"])
        usable = _require_both_classes(labels, ~np.isnan(first + second), self.embeddings)
        thresholds, score = search_thresholds(first, second, otherwise, labels)
        found = thresholds._asdict()
        with db.write() as connection:
            save_model(connection, self.name, self.embeddings, found, None, triple_keys(labelled))
        note(
            f"{self.name} now uses the thresholds that suit these triples. To go back to the "
            f"paper's: `Store.remove_model({self.name}, embeddings={self.embeddings!r})`"
        )
        return {"usable": int(usable.sum()), "training_f1": score, **found}

    def trained_on(self, db: Database) -> set[str]:
        keys = training_keys(db.read(), self.name, self.embeddings)
        return keys | Sub(self.embeddings).trained_on(db) if self.fallback is Sub else keys

    def _thresholds(self, db: Database) -> Thresholds:
        model = load_model(db.read(), self.name, self.embeddings)
        usual = PAPERS_THRESHOLDS if model is None else Thresholds(**model.settings)
        upper = usual.upper if self.upper is None else self.upper
        lower = usual.lower if self.lower is None else self.lower
        if not -1 <= lower <= upper <= 1:
            raise LexstoreError(
                f"The thresholds must lie between -1 and 1, and `lower=` ({lower}) must not be "
                f"above `upper=` ({upper})."
            )
        return Thresholds(upper, lower)

    def _without_rules(self, db: Database, items: pa.Table) -> tuple[NDArray[Any], ...]:
        """Both best cosines of each triple that reaches the rules, and the answers without them."""
        triples = triples_of(items)
        with PaperEvidence(db, triples, self.embeddings) as evidence:
            cascade = Cascade(evidence)
            cascade.string_match(self.extras)
            reaching = set(cascade.undecided)
            cosines = best_cosines(evidence.closest(pairs_of(*reaching)), triples)
            cosines[:, [triple not in reaching for triple in triples]] = np.nan
            if self.fallback:
                self.fallback(self.embeddings).decide(db, cascade)
            return *cosines, np.asarray(cascade.answers(items["item"])["discriminative"])


@dataclass(frozen=True)
class DefEmbSim(DefSim):
    name = "def-emb-sim"
    fallback: ClassVar[type[Sim] | None] = Sim


@dataclass(frozen=True)
class DefEmbSub(DefSim):
    name = "def-emb-sub"
    fallback: ClassVar[type[Sim] | None] = Sub


def _require_both_classes(
    labels: NDArray[np.bool_], usable: NDArray[np.bool_], space: str
) -> NDArray[np.bool_]:
    if len(set(labels[usable])) < 2:
        raise LexstoreError(
            f"Training needs triples of both labels whose words the space {space} has, but only "
            f"{usable.sum():,} of {len(labels):,} can be used, {labels[usable].sum():,} of them "
            "positive. Give more triples, or name another space with `embeddings=NAME`."
        )
    return usable
