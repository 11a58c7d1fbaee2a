"""`learned`: a classifier over the wordnet, vectors and a language model's stored predictions."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from lexstore.attributes.learned.classifier import Judgement, Matrix, judge
from lexstore.attributes.learned.evidence import Evidence, gather
from lexstore.attributes.learned.features import FEATURES
from lexstore.attributes.learned.reasons import reason
from lexstore.attributes.protocol import Answer, answers_to, triple_keys, triples_of
from lexstore.db.database import Database
from lexstore.db.queries import chunks_of
from lexstore.embeddings.encoding import prepare_synset_vectors
from lexstore.embeddings.spaces import DEFAULT_SPACE
from lexstore.inference import checksum, shipped
from lexstore.lexicon.sense_choice import weigh_senses
from lexstore.progress import progress
from lexstore.runs.models import load_model, save_model, shipped_keys, training_keys
from lexstore.runs.system import System

if TYPE_CHECKING:
    from lexstore.attributes.learned.fitting import LabelledTriples


@dataclass(frozen=True)
class Learned(System):
    name = "learned"
    chunk_size = 25_000
    features = FEATURES
    default_support = "related words and glosses suggest it"

    def prepare(self, db: Database) -> None:
        prepare_synset_vectors(db)

    def answer(self, db: Database, items: pa.Table) -> pa.Table:
        if not len(items):
            return answers_to(items["item"], [])
        evidence, rows = evidence_on(db, items)
        judgements = self.judge(db, evidence, rows)
        answers = [self._answer(evidence, *each) for each in zip(rows, judgements, strict=True)]
        return answers_to(items["item"], answers)

    def judge(
        self, db: Database, evidence: Evidence, rows: list[tuple[int, int]]
    ) -> list[Judgement]:
        first, second = self.matrix(db, evidence)[np.transpose(rows)]
        return judge(self.features.load(self.model(db)), first, second)

    def matrix(self, db: Database, evidence: Evidence) -> Matrix:
        return self.features.matrix(evidence)

    def model(self, db: Database) -> bytes:
        """The model that was trained in this store, else the one that ships."""
        trained = load_model(db.read(), self.name, DEFAULT_SPACE)
        return (trained and trained.onnx) or shipped(f"{self.name}.onnx").read_bytes()

    def settings(self, db: Database) -> dict[str, str]:
        return {"model": checksum(self.model(db))}

    def examples(self, db: Database, labelled: pa.Table) -> "LabelledTriples":
        from lexstore.attributes.learned.fitting import LabelledTriples

        self.prepare(db)
        sides, attributes = [], []
        with progress("Gathering evidence", len(labelled)) as advance:
            for chunk in chunks_of(labelled, self.chunk_size):
                self.keep_evidence(db, chunk)
                evidence, rows = evidence_on(db, chunk)
                sides.append(self.matrix(db, evidence)[np.transpose(rows)])
                attributes += [evidence["attribute"][row].text for row, _ in rows]
                advance(len(chunk))
        first, second = np.concatenate(sides, axis=1)
        labels = np.asarray(labelled["label"], bool)
        return LabelledTriples(first, second, labels, np.array(attributes))

    def train(self, db: Database, labelled: pa.Table) -> dict[str, object]:
        from lexstore.attributes.learned.fitting import fit

        examples = self.examples(db, labelled)
        model = self.features.serialize(fit(examples))
        with db.write() as connection:
            save_model(connection, self.name, DEFAULT_SPACE, {}, model, triple_keys(labelled))
        return {"attributes": len(set(examples.attributes))}

    def trained_on(self, db: Database) -> set[str]:
        return training_keys(db.read(), self.name, DEFAULT_SPACE) or shipped_keys(Learned.name)

    def _answer(self, evidence: Evidence, rows: tuple[int, int], judgement: Judgement) -> Answer:
        first, second = (evidence["concept"][row] for row in rows)
        probability = judgement.only[0] * (first.identity != second.identity)
        words = first, second, evidence["attribute"][rows[0]]
        return Answer(
            discriminative=probability > 0.5,
            evidence=reason(judgement, evidence, rows, self.default_support),
            probability=probability,
            decided_by=self.name,
            distance1=evidence["distance"][rows[0]],
            distance2=evidence["distance"][rows[1]],
            unknown_words=list(dict.fromkeys(w.typed for w in words if w.found_as == "unknown")),
        )


def evidence_on(db: Database, triples: pa.Table) -> tuple[Evidence, list[tuple[int, int]]]:
    """The evidence on each distinct concept and attribute, and each triple's two rows of it."""
    row_of: dict[tuple[str, str], int] = {}
    rows = [
        (row_of.setdefault((first, x), len(row_of)), row_of.setdefault((second, x), len(row_of)))
        for first, second, x in triples_of(triples)
    ]
    words = weigh_senses(db, (word for pair in row_of for word in pair))
    nouns = {concept: words[concept].as_noun() for concept in {concept for concept, _ in row_of}}
    return gather(db, [(nouns[concept], words[attribute]) for concept, attribute in row_of]), rows
