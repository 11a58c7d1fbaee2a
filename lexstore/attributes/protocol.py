"""What an attribute system is given, and what it gives back.

A system meets `lexstore.runs.system.System`. Its items have the columns item, concept1, concept2
and attribute. Its answers have the column item, and those of `ANSWERS`.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol, runtime_checkable

import pyarrow as pa

from lexstore.db.database import Database
from lexstore.db.queries import table_of
from lexstore.inference import checksum

TRIPLE = ("concept1", "concept2", "attribute")
Triple = tuple[str, str, str]

ANSWERS = pa.schema(
    {
        "discriminative": pa.bool_(),
        "evidence": pa.string(),
        "probability": pa.float64(),
        "decided_by": pa.string(),
        "distance1": pa.int32(),
        "distance2": pa.int32(),
        "unknown_words": pa.list_(pa.string()),
    }
)


class Answer(NamedTuple):
    """A row of `ANSWERS`."""

    discriminative: bool
    evidence: str
    probability: float | None = None
    decided_by: str | None = None
    distance1: int | None = None
    distance2: int | None = None
    unknown_words: list[str] | None = None


@runtime_checkable
class Trainable(Protocol):
    def train(self, db: Database, labelled: pa.Table) -> Mapping[str, object]:
        """Fit to items that also have a `label`, keep the result in the store, and describe it."""


def answers_to(items: pa.ChunkedArray, answers: Sequence[Answer]) -> pa.Table:
    return table_of(answers, ANSWERS).add_column(0, "item", items)


def triple_keys(triples: pa.Table) -> list[str]:
    """Keys that tell whether a triple was trained on, whatever its case."""
    return [checksum(",".join(words).lower()) for words in triples_of(triples)]


def triples_of(triples: pa.Table) -> list[Triple]:
    return list(zip(*(triples[name].to_pylist() for name in TRIPLE), strict=True))
