"""`ranker`, as a system of `place`."""

import json
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from lexstore.db.database import Database
from lexstore.db.queries import Queries, with_columns
from lexstore.embeddings.encoding import prepare_synset_vectors
from lexstore.inference import checksum, shipped
from lexstore.placement.ranker.answers import ANSWERS, choose
from lexstore.placement.ranker.evidence import NO_PRECEDENTS, gather_evidence
from lexstore.placement.ranker.options import NETWORK, network_scores, options_from
from lexstore.placement.ranker.precedents import MODEL_KEY, Precedents, sense_vectors
from lexstore.runs.models import shipped_keys, training_keys
from lexstore.runs.system import System


@dataclass(frozen=True)
class Ranker(System):
    """`domain` is the default for items that have none. `under` is a synset's id."""

    name = "ranker"
    chunk_size = 1250
    top: int = 1
    domain: str | None = None
    under: str | None = None

    def prepare(self, db: Database) -> None:
        prepare_synset_vectors(db)
        # Version 0.1.0 kept the precedents of a training, but no weights for them.
        if (trained := Precedents.load(db)) and trained.weights is None:
            trained.fitted(Queries(db.read())).save(db, training_keys(db.read(), *MODEL_KEY))

    def answer(self, db: Database, items: pa.Table) -> pa.Table:
        trained = Precedents.load(db)
        domains = items["domain"].fill_null(pa.scalar(self.domain, pa.string()))
        items = with_columns(items, domain=domains)
        with Queries(db.read()) as queries:
            more = trained.candidates(queries, sense_vectors(items)) if trained else NO_PRECEDENTS
            options = options_from(gather_evidence(db, queries, items, more, self.under))
            scores = network_scores(options)
            if trained:
                chances = trained.probabilities(options, scores)
            else:
                chances = options.probabilities(scores)
            answers = queries.table(ANSWERS, ranker_chosen=choose(options, chances, self.top))
        return with_columns(answers, item=items["item"].take(answers["item"]))

    def settings(self, db: Database) -> dict[str, Any]:
        trained = Precedents.load(db)
        return super().settings(db) | {
            "model": checksum(shipped(NETWORK).read_bytes()),
            "trained": trained and checksum(json.dumps(vars(trained))),
        }

    def trained_on(self, db: Database) -> set[str]:
        return shipped_keys(self.name) | training_keys(db.read(), *MODEL_KEY)
