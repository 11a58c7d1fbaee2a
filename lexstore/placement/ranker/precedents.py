"""The placements that a user has trained on, which vouch for their synsets to similar senses."""

import base64
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa

from lexstore.embeddings.encoder import DIMENSIONS, Vectors, encode
from lexstore.embeddings.synset_vectors import SynsetVectors, quantize

NEAREST = 8
SAME_TEXT = 0.9999
NO_PRECEDENTS = pa.schema(
    {"item": pa.int64(), "sense_key": pa.string(), "cosine": pa.float64()}
).empty_table()


@dataclass(frozen=True)
class Precedents:
    """Each placed sense's vector, under a sense key of its synset: keys outlast a wordnet's ids."""

    placed: SynsetVectors

    @classmethod
    def of(cls, items: pa.Table, sense_keys: list[str]) -> "Precedents":
        return cls(SynsetVectors(sense_keys, quantize(_vectors(items))))

    @classmethod
    def from_settings(cls, settings: Mapping[str, Any]) -> "Precedents":
        codes = np.frombuffer(base64.b64decode(settings["vectors"]), np.int8)
        return cls(SynsetVectors(settings["sense_keys"], codes.reshape(-1, DIMENSIONS)))

    def as_settings(self) -> dict[str, Any]:
        vectors = base64.b64encode(self.placed.codes.tobytes()).decode()
        return {"sense_keys": self.placed.ids, "vectors": vectors}

    def near(self, items: pa.Table, *, but_itself: bool = False) -> pa.Table:
        """The precedents nearest to each item. In training an item must not vouch for itself."""
        rows, cosines = self.placed.nearest(_vectors(items), NEAREST + but_itself)
        kept = cosines < (SAME_TEXT if but_itself else np.inf)
        sense_keys = [self.placed.ids[row] for row in rows[kept]]
        return pa.table(
            [np.nonzero(kept)[0], sense_keys, cosines[kept]], schema=NO_PRECEDENTS.schema
        )


def _vectors(items: pa.Table) -> Vectors:
    return encode([f"{item['term']}: {item['definition'] or ''}" for item in items.to_pylist()])
