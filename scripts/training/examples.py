"""Labelled placements, and the harder forms of them that training adds."""

import random
import string
from collections.abc import Sequence
from dataclasses import dataclass, replace

import pyarrow as pa

from lexstore.placement.items import TEXTS, as_items


@dataclass(frozen=True)
class Example:
    """A sense and where it belongs. Any of `synset_ids` is right; with none, no place is."""

    term: str
    pos: str
    definition: str | None
    operation: str
    synset_ids: Sequence[str]
    weight: float = 1
    domain: str | None = None
    is_individual: bool = False
    is_made_up: bool = False

    def without_definition(self) -> "Example":
        return replace(self, definition=None)

    def with_unknown_term(self) -> "Example":
        return replace(self, term=made_up_word(self.term))


def items_of(examples: Sequence[Example]) -> pa.Table:
    texts = {name: [getattr(example, name) for example in examples] for name in TEXTS.names}
    return as_items(pa.table(texts))


def made_up_word(term: str) -> str:
    chance = random.Random(term)
    return "".join(chance.choices(string.ascii_lowercase, k=chance.randint(5, 9)))
