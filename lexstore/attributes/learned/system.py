"""`learned`: a classifier over the wordnet, vectors and feature norms."""

import hashlib
from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

import numpy as np
import pyarrow as pa

from lexstore.attributes.learned.classifier import Features, judge
from lexstore.attributes.learned.evidence import Evidence, gather
from lexstore.attributes.learned.queries import Queries
from lexstore.attributes.learned.readings import Found, read_words
from lexstore.attributes.learned.reasons import reason
from lexstore.attributes.learned.shipped import TrainingDigests, shipped
from lexstore.attributes.protocol import ANSWERS, triple_keys, triples_of
from lexstore.lexicon.encoding import prepare_gloss_words, prepare_synset_vectors
from lexstore.progress import progress
from lexstore.store.database import Database
from lexstore.store.models import load_model, save_model, training_keys
from lexstore.store.spaces import DEFAULT_SPACE

if TYPE_CHECKING:
    from lexstore.attributes.learned.fitting import Examples


@dataclass(frozen=True)
class Learned:
    name: ClassVar[str] = "learned"
    chunk_size: ClassVar[int] = 5000
    vaguest_support: ClassVar[str] = "related words and glosses suggest it"

    def prepare(self, db: Database) -> None:
        prepare_synset_vectors(db)
        prepare_gloss_words(db)

    def answer(self, db: Database, items: pa.Table) -> pa.Table:
        if not len(items):
            return ANSWERS.empty_table()
        evidence, firsts, seconds = weigh(db, items)
        features = self.features(db, evidence)
        judgements = judge(self.model(db), features[firsts], features[seconds])
        answers = []
        for item, judgement, *sides in zip(
            items["item"].to_pylist(), judgements, firsts, seconds, strict=True
        ):
            first, second = (evidence[side] for side in sides)
            words = first.concept, second.concept, first.attribute
            probability = judgement.only_first * (first.concept.identity != second.concept.identity)
            answers.append(
                {
                    "item": item,
                    "discriminative": probability > 0.5,
                    "probability": probability,
                    "evidence": reason(judgement, first, second, self.vaguest_support),
                    "decided_by": self.name,
                    "distance1": first.definition_distance,
                    "distance2": second.definition_distance,
                    "unknown_words": [*{w.typed: 1 for w in words if w.found is Found.NOT}],
                }
            )
        return pa.Table.from_pylist(answers, ANSWERS)

    def features(self, db: Database, evidence: Sequence[Evidence]) -> Features:
        return np.array([list(each.features().values()) for each in evidence], np.float32)

    def model(self, db: Database) -> bytes:
        """The model that was trained in this store, else the one that ships."""
        trained = load_model(db.read(), self.name, DEFAULT_SPACE)
        return (trained and trained.onnx) or shipped(f"{self.name}.onnx").read_bytes()

    def settings(self, db: Database) -> dict[str, str]:
        return {"model": hashlib.sha256(self.model(db)).hexdigest()[:12]}

    def examples(self, db: Database, labelled: pa.Table) -> "Examples":
        from lexstore.attributes.learned.fitting import Examples

        self.prepare(db)
        chunks = []
        with progress("Gathering evidence", len(labelled)) as advance:
            for start in range(0, len(labelled), self.chunk_size):
                evidence, firsts, seconds = weigh(db, labelled.slice(start, self.chunk_size))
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

    def trained_on(self, db: Database) -> Container[str]:
        if load_model(db.read(), self.name, DEFAULT_SPACE):
            return training_keys(db.read(), self.name, DEFAULT_SPACE)
        return TrainingDigests()


def weigh(db: Database, triples: pa.Table) -> tuple[list[Evidence], list[int], list[int]]:
    """The evidence on each distinct concept and attribute, and each triple's two rows of it."""
    rows: dict[tuple[str, str], int] = {}
    firsts, seconds = [], []
    for first, second, attribute in triples_of(triples):
        firsts.append(rows.setdefault((first, attribute), len(rows)))
        seconds.append(rows.setdefault((second, attribute), len(rows)))
    queries = Queries(db)
    concepts, attributes = read_words(queries, (c for c, _ in rows), (a for _, a in rows))
    return gather(queries, [(concepts[c], attributes[a]) for c, a in rows]), firsts, seconds
