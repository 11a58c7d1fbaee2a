"""The systems of Sommerauer, Fokkens and Vossen, "Meaning_space at SemEval-2018 Task 10"."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from lexstore.attributes.meaning_space.cascade import PAPERS_THRESHOLDS, Cascade, Thresholds
from lexstore.attributes.registry import COMPONENTS, PAPERS_BEST
from lexstore.attributes.triples import Answer, answers_to, triples_of
from lexstore.db.database import Database
from lexstore.embeddings.encoding import prepare_gloss_words
from lexstore.embeddings.spaces import DEFAULT_SPACE, find_space
from lexstore.errors import LexstoreError
from lexstore.inference import checksum, shipped
from lexstore.runs.models import load_model, training_keys
from lexstore.runs.system import System

EXTRAS = ("synonyms", "hypernyms", "meronyms")


@dataclass(frozen=True)
class PaperSystem(System):
    """A threshold that is not given is the one trained for the space, or else the paper's."""

    chunk_size = 30_000

    name: str = PAPERS_BEST
    extras: tuple[str, ...] = ()
    embeddings: str = DEFAULT_SPACE
    upper: float | None = None
    lower: float | None = None
    # Training searches for the thresholds before it saves the classifier that goes with them.
    unsaved_classifier: bytes | None = None

    def __post_init__(self) -> None:
        for extra in set(self.extras) - set(EXTRAS):
            raise LexstoreError(f"`extras=` takes {', '.join(EXTRAS)}, not {extra!r}.")

    @property
    def components(self) -> list[str]:
        return COMPONENTS[self.name]

    def prepare(self, db: Database) -> None:
        # This refuses a missing space or model, or wrong thresholds, before any work is done.
        self.settings(db)
        if "def-sim" in self.components and self.embeddings == DEFAULT_SPACE:
            prepare_gloss_words(db)

    def settings(self, db: Database) -> dict[str, Any]:
        settings: dict[str, Any] = {"extras": self.extras} if "def" in self.components else {}
        if self.components != ["def"]:
            space = find_space(db.read(), self.embeddings)
            settings |= {"embeddings": self.embeddings, "vectors": space.checksum}
        if "sub" in self.components:
            settings["classifier"] = checksum(self._classifier(db))
        if "def-sim" in self.components:
            settings |= self._thresholds(db)._asdict()
        return settings

    def trained_on(self, db: Database) -> set[str]:
        keys = training_keys(db.read(), self.name, self.embeddings)
        if "sub" in self.components:
            keys |= training_keys(db.read(), "sub", self.embeddings)
        return keys

    def answer(self, db: Database, items: pa.Table) -> pa.Table:
        with Cascade(db, triples_of(items), self.embeddings) as cascade:
            return answers_to(items, self.run(db, cascade, self.components))

    def run(self, db: Database, cascade: Cascade, components: Sequence[str]) -> list[Answer]:
        if "def" in components:
            cascade.string_match(self.extras)
        if "def-sim" in components:
            cascade.definition_similarity(self._thresholds(db))
        if "sim" in components:
            cascade.vector_similarity()
        if "sub" in components:
            cascade.vector_subtraction(self._classifier(db))
        return cascade.answers(components)

    def _classifier(self, db: Database) -> bytes:
        """The model that was trained for the space, or the one that ships for the default space."""
        if self.unsaved_classifier is not None:
            return self.unsaved_classifier
        model = load_model(db.read(), "sub", self.embeddings)
        if model and model.onnx:
            return model.onnx
        if self.embeddings == DEFAULT_SPACE:
            return shipped("sub.onnx").read_bytes()
        raise LexstoreError(
            f"sub has not been trained for the space {self.embeddings}. Train it on labelled "
            "triples with "
            f"`Store.train_attributes(FILE, embeddings={self.embeddings!r}, systems='sub')`."
        )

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
