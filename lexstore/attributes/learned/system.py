"""`learned`: a classifier over the wordnet, vectors and a language model's stored predictions.

The model, which `training` makes, is one ONNX graph with two heads. The head "differs" reads both
concepts' features, and decides. The head "has" reads one concept's, and is used for explanations.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexstore.attributes.learned.evidence import Evidence, gather
from lexstore.attributes.learned.features import FEATURES, Matrix, matrix
from lexstore.attributes.learned.reasons import Side, reason
from lexstore.attributes.triples import Answer, answers_to, triples_of
from lexstore.db.database import Database
from lexstore.embeddings.encoding import prepare_synset_vectors
from lexstore.embeddings.spaces import DEFAULT_SPACE
from lexstore.inference import checksum, in_blocks, shipped
from lexstore.lexicon.sense_choice import weigh_senses
from lexstore.runs.models import load_model, shipped_keys, training_keys
from lexstore.runs.system import System

Probabilities = NDArray[np.float64]

DECIMALS = 3
ROWS_PER_BLOCK = 128


@dataclass(frozen=True)
class Learned(System):
    name = "learned"
    chunk_size = 25_000
    features = FEATURES
    default_support = "related words and glosses suggest it"

    def prepare(self, db: Database) -> None:
        prepare_synset_vectors(db)

    def settings(self, db: Database) -> dict[str, str]:
        return {"model": checksum(self._model(db))}

    def trained_on(self, db: Database) -> set[str]:
        return training_keys(db.read(), self.name, DEFAULT_SPACE) or shipped_keys(Learned.name)

    def answer(self, db: Database, items: pa.Table) -> pa.Table:
        judged = self.judge(db, self.evidence(db, items)) if len(items) else []
        return answers_to(items, [self._answer(*sides) for sides in judged])

    def evidence(self, db: Database, items: pa.Table) -> list[Evidence]:
        """Two rows for each triple: either concept with the attribute."""
        pairs = [(concept, x) for *concepts, x in triples_of(items) for concept in concepts]
        distinct = list(dict.fromkeys(pairs))
        words = weigh_senses(db, chain(*distinct))
        nouns = {concept: words[concept].as_noun() for concept in dict(distinct)}
        found = gather(db, [(nouns[concept], words[attribute]) for concept, attribute in distinct])
        by_pair = dict(zip(distinct, found, strict=True))
        return [by_pair[pair] for pair in pairs]

    def judge(self, db: Database, evidence: Sequence[Evidence]) -> list[tuple[Side, Side]]:
        """Judge the first row against the second, the third against the fourth, and so on."""
        session = self.features.load(self._model(db))
        only, has = probabilities(session, matrix(self.features, evidence))
        judged = zip(evidence, only.tolist(), has.tolist(), strict=True)
        sides = [Side(row["concept"], row["attribute"], row, *rest) for row, *rest in judged]
        return list(zip(sides[::2], sides[1::2], strict=True))

    def _model(self, db: Database) -> bytes:
        """The model that was trained in this store, else the one that ships."""
        trained = load_model(db.read(), self.name, DEFAULT_SPACE)
        return (trained and trained.onnx) or shipped(f"{self.name}.onnx").read_bytes()

    def _answer(self, first: Side, second: Side) -> Answer:
        probability = first.only if first.concept.identity != second.concept.identity else 0.0
        words = first.concept, second.concept, first.attribute
        unknown = list(dict.fromkeys(word.typed for word in words if word.found_as == "unknown"))
        return {
            "discriminative": probability > 0.5,
            "evidence": reason(first, second, unknown, self.default_support),
            "probability": probability,
            "decided_by": self.name,
            "distance1": first.evidence["distance"],
            "distance2": second.evidence["distance"],
            "unknown_words": unknown,
        }


def probabilities(session: Any, features: Matrix) -> tuple[Probabilities, Probabilities]:
    """Per row, the chance that only its concept has the attribute, and that it has it at all."""

    def both_heads(block: slice) -> Matrix:
        # Rounding depends on the matrix's size, so every block is padded to the same size.
        rows = np.resize(features[block], (ROWS_PER_BLOCK, features.shape[1]))
        inputs = {"differs_X": np.hstack([rows, _swapped(rows)]), "has_X": rows}
        heads = session.run(["differs_probabilities", "has_probabilities"], inputs)
        return np.array(heads)[:, : len(features[block]), 1]

    blocks = in_blocks(both_heads, len(features), ROWS_PER_BLOCK)
    differs, has = np.hstack(blocks, dtype=np.float64).round(DECIMALS)
    return exclusive(differs, _swapped(differs)).round(DECIMALS), has


def exclusive(forward: Probabilities, backward: Probabilities) -> Probabilities:
    """A triple and its reverse cannot both hold, so the less likely one gives way.

    >>> exclusive(np.array([0.75, 0.625, 0.25]), np.array([0.625, 0.75, 0.25])).tolist()
    [0.75, 0.25, 0.25]
    """
    return np.where(forward > backward, forward, np.minimum(forward, 1 - backward))


def _swapped(rows: NDArray[Any]) -> NDArray[Any]:
    """With each triple's two rows the other way round."""
    return rows.reshape(len(rows) // 2, 2, -1)[:, ::-1].reshape(rows.shape)
