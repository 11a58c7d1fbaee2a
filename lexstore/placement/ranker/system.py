"""`ranker`, as a system of `place`."""

from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from lexstore.db.database import Database
from lexstore.db.queries import Queries
from lexstore.embeddings.encoding import prepare_synset_vectors
from lexstore.embeddings.spaces import DEFAULT_SPACE
from lexstore.inference import checksum, shipped
from lexstore.placement.ranker.answers import explained
from lexstore.placement.ranker.choice import choose
from lexstore.placement.ranker.evidence import gather_evidence
from lexstore.placement.ranker.model import CORRECTION, corrected, shipped_scores
from lexstore.placement.ranker.precedents import NO_PRECEDENTS, Precedents
from lexstore.runs.models import load_model, shipped_keys, training_keys
from lexstore.runs.system import System


@dataclass(frozen=True)
class Ranker(System):
    name = "ranker"
    chunk_size = 1250
    top: int = 1

    def prepare(self, db: Database) -> None:
        prepare_synset_vectors(db)

    def answer(self, db: Database, items: pa.Table) -> pa.Table:
        trained = load_model(db.read(), self.name, DEFAULT_SPACE)
        near = Precedents.from_settings(trained.settings).near(items) if trained else NO_PRECEDENTS
        with Queries(db.read()) as queries:
            evidence = gather_evidence(db, queries, items, near)
            options, scores = shipped_scores(evidence)
            if trained and trained.onnx:
                scores = corrected(options, scores, trained.onnx)
            chosen = choose(queries, evidence, options, scores, self.top)
            answers = explained(queries, chosen, evidence)
        return answers.set_column(0, "item", items["item"].take(answers["item"]))

    def settings(self, db: Database) -> dict[str, Any]:
        trained = load_model(db.read(), self.name, DEFAULT_SPACE)
        return super().settings(db) | {
            "model": checksum(shipped(CORRECTION).read_bytes()),
            "trained": checksum(trained.onnx) if trained and trained.onnx else None,
        }

    def trained_on(self, db: Database) -> set[str]:
        return shipped_keys(self.name) | training_keys(db.read(), self.name, DEFAULT_SPACE)
