"""`ranker`, as a system of `place`."""

import hashlib
from dataclasses import dataclass
from typing import Any, ClassVar

import pyarrow as pa

from lexstore.lexicon.encoding import prepare_synset_vectors
from lexstore.placement.ranker.answers import explained
from lexstore.placement.ranker.choice import choose
from lexstore.placement.ranker.evidence import gather_evidence
from lexstore.placement.ranker.examples import fingerprints
from lexstore.placement.ranker.model import SHIPPED, Scorer, corrected, shipped_scores
from lexstore.placement.ranker.precedents import NO_PRECEDENTS, Precedents
from lexstore.store.database import Database
from lexstore.store.models import load_model, training_keys
from lexstore.store.spaces import DEFAULT_SPACE


@dataclass(frozen=True)
class Ranker:
    name: ClassVar[str] = "ranker"
    chunk_size: ClassVar[int] = 1250
    top: int = 1

    def prepare(self, db: Database) -> None:
        prepare_synset_vectors(db)

    def answer(self, db: Database, items: pa.Table) -> pa.Table:
        trained = load_model(db.read(), self.name, DEFAULT_SPACE)
        near = Precedents.from_settings(trained.settings).near(items) if trained else NO_PRECEDENTS
        evidence = gather_evidence(db, items, near)
        options, scores = shipped_scores(evidence)
        if trained and trained.onnx:
            scores = corrected(options, scores, Scorer(trained.onnx))
        chosen = choose(db.read(), evidence, options, scores, self.top)
        answers = explained(db.read(), chosen, evidence)
        return answers.set_column(0, "item", items["item"].take(answers["item"]))

    def settings(self, db: Database) -> dict[str, Any]:
        """Checksums of the models that the answers rest on."""
        trained = load_model(db.read(), self.name, DEFAULT_SPACE)
        return {
            "model": _checksum((SHIPPED / "correction.onnx").read_bytes()),
            "trained": _checksum(trained.onnx) if trained and trained.onnx else None,
        }

    def count_seen(self, db: Database, items: pa.Table) -> int:
        """How many of the items the shipped model, or the user's, was trained on."""
        seen = set((SHIPPED / "trained_on.txt").read_text("ascii").split())
        seen |= training_keys(db.read(), self.name, DEFAULT_SPACE)
        return sum(key in seen for key in fingerprints(items))


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
