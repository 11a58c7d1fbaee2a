"""`ranker`, as a system of `place`."""

import json
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from lexstore.db.database import Database
from lexstore.db.queries import Queries
from lexstore.embeddings.encoding import prepare_synset_vectors
from lexstore.embeddings.spaces import DEFAULT_SPACE
from lexstore.inference import checksum, shipped
from lexstore.placement.ranker.answers import choose, explained
from lexstore.placement.ranker.evidence import NO_NOMINEES, gather_evidence
from lexstore.placement.ranker.options import NETWORK, network_scores, options_from
from lexstore.placement.ranker.precedents import Precedents, sense_vectors
from lexstore.runs.models import load_model, save_model, shipped_keys, training_keys
from lexstore.runs.system import System


@dataclass(frozen=True)
class Ranker(System):
    """`domain` serves the items that have none of their own. `under` is a synset's id."""

    name = "ranker"
    chunk_size = 1250
    top: int = 1
    domain: str | None = None
    under: str | None = None

    def prepare(self, db: Database) -> None:
        prepare_synset_vectors(db)
        # Version 0.1.0 kept the precedents of a training, but no weights for them.
        if (trained := self._precedents(db)) and trained.weights is None:
            settings = trained.fitted(Queries(db.read())).as_settings()
            seen = training_keys(db.read(), self.name, DEFAULT_SPACE)
            with db.write() as connection:
                save_model(connection, self.name, DEFAULT_SPACE, settings, trained_on=seen)

    def answer(self, db: Database, items: pa.Table) -> pa.Table:
        trained = self._precedents(db)
        domains = items["domain"].fill_null(pa.scalar(self.domain, pa.string()))
        asked = items.drop_columns("domain").append_column("domain", domains)
        with Queries(db.read()) as queries:
            nominees = trained.nominees(queries, sense_vectors(items)) if trained else NO_NOMINEES
            evidence = gather_evidence(db, queries, asked, nominees, self.under)
            options = options_from(evidence)
            scores = network_scores(options)
            if trained:
                probabilities = trained.probabilities(evidence, options, scores)
            else:
                probabilities = options.probabilities(scores)
            answers = explained(queries, choose(evidence, options, probabilities, self.top))
        return answers.set_column(0, "item", items["item"].take(answers["item"]))

    def settings(self, db: Database) -> dict[str, Any]:
        trained = load_model(db.read(), self.name, DEFAULT_SPACE)
        return super().settings(db) | {
            "model": checksum(shipped(NETWORK).read_bytes()),
            "trained": trained and checksum(json.dumps(trained.settings)),
        }

    def trained_on(self, db: Database) -> set[str]:
        return shipped_keys(self.name) | training_keys(db.read(), self.name, DEFAULT_SPACE)

    def _precedents(self, db: Database) -> Precedents | None:
        trained = load_model(db.read(), self.name, DEFAULT_SPACE)
        return Precedents.from_settings(trained.settings) if trained else None
