"""Contrasting two concepts."""

from dataclasses import dataclass
from typing import Literal

from lexstore.api.base import StoreBase


@dataclass(frozen=True)
class ComparedSense:
    """A concept as it was given, and the synset that it was taken to mean."""

    concept: str
    synset_id: str
    name: str
    definition: str


@dataclass(frozen=True)
class Trait:
    """An attribute of the first concept alone, of the second alone, or of both."""

    side: Literal["first", "second", "both"]
    concept: str
    rank: int
    attribute: str
    score: float
    evidence: str


@dataclass(frozen=True)
class Contrast:
    first: ComparedSense
    second: ComparedSense
    only_first: tuple[Trait, ...]
    only_second: tuple[Trait, ...]
    shared: tuple[Trait, ...]


class ContrastMethods(StoreBase):
    def contrast(self, concept1: str, concept2: str, *, top: int = 6) -> Contrast:
        """What each concept has that the other lacks, and what they share. Saves nothing."""
        from lexstore.attributes.contrast.comparison import compare
        from lexstore.tabular.arguments import parse_top, parse_word

        top = parse_top(top)
        typed = parse_word("first concept", concept1), parse_word("second concept", concept2)
        senses, lists = compare(self._db, *typed)
        first, second = (
            ComparedSense(word, sense.synset_id, sense.name, sense.definition)
            for word, sense in zip(typed, senses, strict=True)
        )
        traits = (
            tuple(Trait(side, concept, n, *each) for n, each in enumerate(lists[side][:top], 1))
            for side, concept in zip(lists, (*typed, "both"), strict=True)
        )
        return Contrast(first, second, *traits)
