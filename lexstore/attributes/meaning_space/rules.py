"""The rules of the meaning_space paper (section 3). Each gives a verdict and its reason."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexstore.attributes.meaning_space.clues import Closest, Cosines, Match
from lexstore.attributes.protocol import Triple

Floats = NDArray[np.float64]


class Verdict(NamedTuple):
    """`discriminative` is None where the rule leaves the triple to the next one."""

    discriminative: bool | None
    reason: str


class Thresholds(NamedTuple):
    upper: float
    lower: float


PAPERS_THRESHOLDS = Thresholds(upper=0.75, lower=0.23)


def by_string_match(triple: Triple, first: Match | None, second: Match | None) -> Verdict:
    concept1, concept2, attribute = triple
    if first is None and second is None:
        return Verdict(None, f"no definition of {concept1} or {concept2} has '{attribute}'")
    sides = [_holding(concept1, attribute, first), _holding(concept2, attribute, second)]
    return Verdict(second is None, "; ".join(sides if first else reversed(sides)))


def is_clear(cosines: Floats, thresholds: Thresholds) -> NDArray[np.bool_]:
    return (cosines > thresholds.upper) | (cosines < thresholds.lower)


def similarity_rules(
    first: Floats, second: Floats, thresholds: Thresholds
) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Whether a rule applies, and whether it says yes, given each concept's best cosine or NaN."""
    applies = is_clear(first, thresholds) & is_clear(second, thresholds)
    return applies, (first > thresholds.upper) & (second < thresholds.lower)


def describe_closest(triple: Triple, first: Closest, second: Closest) -> str:
    concept1, concept2, attribute = triple
    return (
        f"closest to '{attribute}': for {concept1}, {_closest(first)}; "
        f"for {concept2}, {_closest(second)}"
    )


def by_similarity(triple: Triple, cosines: Cosines) -> Verdict:
    concept1, concept2, attribute = triple
    if cosines.first is None or cosines.second is None:
        return Verdict(None, "")
    return Verdict(
        cosines.first > cosines.second,
        f"the cosine of '{attribute}' is {cosines.first:.3f} with {concept1} "
        f"and {cosines.second:.3f} with {concept2}",
    )


def by_subtraction(triple: Triple, cosines: Cosines, says_yes: bool) -> Verdict:
    concept1, concept2, attribute = triple
    if cosines.first is None or cosines.second is None:
        return Verdict(None, "")
    if cosines.difference is None:
        return Verdict(False, f"{concept1} and {concept2} have the same vector")
    return Verdict(
        says_yes,
        f"the cosine of '{attribute}' with {concept1} minus {concept2} is "
        f"{cosines.difference:.3f}, which is {'' if says_yes else 'not '}enough",
    )


def _holding(concept: str, attribute: str, match: Match | None) -> str:
    if match is None:
        return f"no definition of {concept} has it"
    text = f'"{match.text}"' if match.source == "definition" else f'{match.source} "{match.text}"'
    return f"{concept} has '{attribute}' in {_place(match.synset, match.distance)}: {text}"


def _closest(found: Closest) -> str:
    return f"'{found.word}' at {found.cosine:.3f} in {_place(found.synset, found.distance)}"


def _place(synset: str, distance: int) -> str:
    return f"{synset} ({distance} up)" if distance else synset
