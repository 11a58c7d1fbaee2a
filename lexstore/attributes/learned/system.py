"""`learned`: a classifier over the wordnet, vectors and feature norms."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from lexstore.attributes.learned.classifier import Features, Judgement, judge
from lexstore.attributes.learned.evidence import Evidence, gather
from lexstore.attributes.learned.readings import Found, read_words
from lexstore.attributes.learned.reasons import reason
from lexstore.attributes.protocol import ANSWERS, Answer, answers_to, triple_keys, triples_of
from lexstore.db.database import Database
from lexstore.db.queries import chunks_of
from lexstore.embeddings.encoding import prepare_gloss_words, prepare_synset_vectors
from lexstore.embeddings.spaces import DEFAULT_SPACE
from lexstore.inference import checksum, shipped
from lexstore.progress import progress
from lexstore.runs.models import load_model, save_model, shipped_keys, training_keys
from lexstore.runs.system import System

if TYPE_CHECKING:
    from lexstore.attributes.learned.fitting import Examples


@dataclass(frozen=True)
class Learned(System):
    name = "learned"
    chunk_size = 25_000
    vaguest_support = "related words and glosses suggest it"

    def prepare(self, db: Database) -> None:
        prepare_synset_vectors(db)
        prepare_gloss_words(db)

    def answer(self, db: Database, items: pa.Table) -> pa.Table:
        if not len(items):
            return ANSWERS.empty_table()
        evidence, firsts, seconds = weigh(db, items)
        features = self.features(db, evidence)
        judgements = judge(self.model(db), features[firsts], features[seconds])
        answers = [
            self._answer(judgement, evidence[first], evidence[second])
            for judgement, first, second in zip(judgements, firsts, seconds, strict=True)
        ]
        return answers_to(items["item"], answers)

    def features(self, db: Database, evidence: Sequence[Evidence]) -> Features:
        return np.array([each.features() for each in evidence], np.float32)

    def model(self, db: Database) -> bytes:
        """The model that was trained in this store, else the one that ships."""
        trained = load_model(db.read(), self.name, DEFAULT_SPACE)
        return (trained and trained.onnx) or shipped(f"{self.name}.onnx").read_bytes()

    def settings(self, db: Database) -> dict[str, str]:
        return {"model": checksum(self.model(db))}

    def examples(self, db: Database, labelled: pa.Table) -> "Examples":
        from lexstore.attributes.learned.fitting import Examples

        self.prepare(db)
        chunks = []
        with progress("Gathering evidence", len(labelled)) as advance:
            for chunk in chunks_of(labelled, self.chunk_size):
                self.keep_evidence(db, chunk)
                evidence, firsts, seconds = weigh(db, chunk)
                features = self.features(db, evidence)
                attributes = np.array([evidence[side].attribute.wording for side in firsts])
                chunks.append((features[firsts], features[seconds], attributes))
                advance(len(firsts))
        first, second, attributes = map(np.concatenate, zip(*chunks, strict=True))
        return Examples(first, second, np.asarray(labelled["label"], bool), attributes)

    def train(self, db: Database, labelled: pa.Table) -> dict[str, object]:
        from lexstore.attributes.learned.fitting import fit

        examples = self.examples(db, labelled)
        model = fit(examples)
        with db.write() as connection:
            save_model(connection, self.name, DEFAULT_SPACE, {}, model, triple_keys(labelled))
        return {"attributes": len(set(examples.attributes))}

    def trained_on(self, db: Database) -> set[str]:
        return training_keys(db.read(), self.name, DEFAULT_SPACE) or shipped_keys(Learned.name)

    def _answer(self, judgement: Judgement, first: Evidence, second: Evidence) -> Answer:
        probability = judgement.only_first * (first.concept.identity != second.concept.identity)
        words = first.concept, second.concept, first.attribute
        return Answer(
            discriminative=probability > 0.5,
            evidence=reason(judgement, first, second, self.vaguest_support),
            probability=probability,
            decided_by=self.name,
            distance1=first.definition_distance,
            distance2=second.definition_distance,
            unknown_words=list(dict.fromkeys(w.typed for w in words if w.found is Found.NOT)),
        )


def weigh(db: Database, triples: pa.Table) -> tuple[list[Evidence], list[int], list[int]]:
    """The evidence on each distinct concept and attribute, and each triple's two rows of it."""
    rows: dict[tuple[str, str], int] = {}
    firsts, seconds = [], []
    for first, second, attribute in triples_of(triples):
        firsts.append(rows.setdefault((first, attribute), len(rows)))
        seconds.append(rows.setdefault((second, attribute), len(rows)))
    concepts, attributes = read_words(db, (c for c, _ in rows), (a for _, a in rows))
    return gather(db, [(concepts[c], attributes[a]) for c, a in rows]), firsts, seconds
