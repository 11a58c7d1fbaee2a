"""What an attribute system is given, and what it gives back.

A system meets `lexstore.store.system.System`. Its items have the columns item, concept1, concept2
and attribute. Its answers have those of `ANSWERS`, of which only the first three are required.
"""

from collections.abc import Container, Mapping
from typing import Protocol, runtime_checkable

import pyarrow as pa

from lexstore.store.database import Database

TRIPLE = ("concept1", "concept2", "attribute")
UNDECIDED = "none"

ANSWERS = pa.schema(
    {
        "item": pa.int64(),
        "discriminative": pa.bool_(),
        "evidence": pa.string(),
        "probability": pa.float64(),
        "decided_by": pa.string(),
        "distance1": pa.int32(),
        "distance2": pa.int32(),
        "unknown_words": pa.list_(pa.string()),
    }
)


@runtime_checkable
class Trainable(Protocol):
    def train(self, db: Database, labelled: pa.Table) -> Mapping[str, object]:
        """Fit to items that also have a `label`, keep the result in the store, and describe it."""


@runtime_checkable
class Trained(Protocol):
    def trained_on(self, db: Database) -> Container[str]:
        """The `triple_keys` of the items that the system in this store was fitted on."""


def triple_keys(triples: pa.Table) -> list[str]:
    return [",".join(words) for words in triples_of(triples)]


def triples_of(triples: pa.Table) -> list[tuple[str, str, str]]:
    return list(zip(*(triples[name].to_pylist() for name in TRIPLE), strict=True))
