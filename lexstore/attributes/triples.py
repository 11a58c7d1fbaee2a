"""What an attribute system is given, and what it gives back.

A system implements `lexstore.runs.system.System`. Its items have the columns item, concept1,
concept2 and attribute. Its answers have the column item, and those of `ANSWERS`.
"""

from collections.abc import Sequence
from typing import Any

import pyarrow as pa

from lexstore.inference import checksum

TRIPLE = ("concept1", "concept2", "attribute")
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

Triple = tuple[str, str, str]
Answer = dict[str, Any]
"""A row of `ANSWERS`. A column that it lacks is null."""


def answers_to(items: pa.Table, answers: Sequence[Answer]) -> pa.Table:
    return pa.Table.from_pylist(answers, ANSWERS).add_column(0, "item", items["item"])


def triples_of(triples: pa.Table) -> list[Triple]:
    return list(zip(*(triples[name].to_pylist() for name in TRIPLE), strict=True))


def triple_keys(triples: pa.Table) -> list[str]:
    """Keys that tell whether a triple was trained on, whatever its case."""
    return [checksum(",".join(words).lower()) for words in triples_of(triples)]
