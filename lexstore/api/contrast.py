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
        senses, findings = compare(self._db, *typed)
        first, second = (
            ComparedSense(word, sense.synset_id, sense.name, sense.definition)
            for word, sense in zip(typed, senses, strict=True)
        )

        def traits(side: str, concept: str) -> tuple[Trait, ...]:
            found = [finding for finding in findings if finding.side == side][:top]
            return tuple(
                Trait(each.side, concept, rank, each.attribute, round(each.score, 2), each.evidence)
                for rank, each in enumerate(found, 1)
            )

        lists = map(traits, ("first", "second", "both"), (*typed, "both"))
        return Contrast(first, second, *lists)
