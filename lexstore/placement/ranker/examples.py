"""Labelled placements, and the harder forms of them that training adds."""

import hashlib
import random
import string
from collections.abc import Sequence
from dataclasses import dataclass, replace

import pyarrow as pa


@dataclass(frozen=True)
class Example:
    """A sense and where it belongs. Any of `synset_ids` is right; with none, no place is."""

    term: str
    pos: str
    definition: str | None
    operation: str
    synset_ids: Sequence[str]
    weight: float = 1

    def without_definition(self) -> "Example":
        return replace(self, definition=None)

    def with_unknown_term(self) -> "Example":
        """The same sense under a made-up word."""
        chance = random.Random(self.term)
        letters = chance.choices(string.ascii_lowercase, k=chance.randint(5, 9))
        return replace(self, term="".join(letters))


def as_items(examples: Sequence[Example]) -> pa.Table:
    texts = {
        name: pa.array([getattr(example, name) for example in examples], pa.string())
        for name in ("term", "pos", "definition")
    }
    return pa.table({"item": pa.array(range(len(examples)), pa.int64()), **texts})


def fingerprints(items: pa.Table) -> list[str]:
    """Short hashes that tell whether a sense was trained on, whatever its case and punctuation."""
    texts = (f"{item['term']} {item['definition'] or ''}" for item in items.to_pylist())
    letters = ("".join(filter(str.isalnum, text.casefold())) for text in texts)
    return [hashlib.sha256(text.encode()).hexdigest()[:12] for text in letters]
