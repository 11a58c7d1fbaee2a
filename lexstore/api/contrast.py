"""Contrasting two concepts."""

from dataclasses import dataclass
from typing import Literal

from lexstore.api.base import StoreBase

Side = Literal["first", "second", "both"]

SIDES: dict[tuple[int, ...], Side] = {(0,): "first", (1,): "second", (0, 1): "both"}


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

    side: Side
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
        concepts, findings = compare(self._db, *typed)
        first, second = (
            ComparedSense(word.typed, sense.synset_id, sense.name, sense.definition)
            for word in concepts
            for sense in word.senses
        )

        def traits(sides: tuple[int, ...], concept: str) -> tuple[Trait, ...]:
            found = [finding for finding in findings if finding.sides == sides][:top]
            return tuple(
                Trait(
                    SIDES[sides], concept, rank, each.attribute, round(each.score, 2), each.evidence
                )
                for rank, each in enumerate(found, 1)
            )

        return Contrast(
            first, second, traits((0,), typed[0]), traits((1,), typed[1]), traits((0, 1), "both")
        )
