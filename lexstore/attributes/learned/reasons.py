"""Saying which concept has the attribute, and what says so."""

from lexstore.attributes.learned.classifier import Judgement
from lexstore.attributes.learned.clues import Clue
from lexstore.attributes.learned.evidence import Evidence
from lexstore.attributes.learned.norms import PROBES
from lexstore.attributes.learned.readings import Found

TELLING_STRENGTH = 0.3
TELLING_LEVEL = 6
TELLING_ASSOCIATION = 1.5

PLACES = {
    ("own", "lemma"): "in a name of {}",
    ("own", "definition"): "in the definition of {}",
    ("example", "example"): "in an example of {}",
    ("ancestor", "lemma"): "a kind of {}",
    ("ancestor", "definition"): "inherited from the definition of {}",
    ("part", "lemma"): "has the part {}",
    ("part", "definition"): "in the definition of its part {}",
    ("hyponym", "lemma"): "has the hyponym {}",
    ("hyponym", "definition"): "in the definition of its hyponym {}",
    ("reverse", "gloss"): "named in the gloss of {}",
}


def reason(judgement: Judgement, first: Evidence, second: Evidence, otherwise: str) -> str:
    """`otherwise` is the support that is named where no other can be."""
    verdict, holders = _verdict(judgement, first, second)
    supports = (
        f"{side.concept.typed}: {'; '.join(support(side)) or otherwise}" for side in holders
    )
    return ". ".join([*caveats(first, second), verdict, *supports])


def support(evidence: Evidence) -> list[str]:
    """The plainest things that say that the concept has the attribute."""
    telling = [clue for clue in evidence.clues if clue.strength >= TELLING_STRENGTH]
    supports = [_cite(min(telling, key=_plainness))] if telling else []
    subject, levels, _, _, word = evidence.expectation
    if subject and subject.noun != word and max(levels) >= TELLING_LEVEL:
        supports.append(norms_say(subject.noun, PROBES[levels.index(max(levels))], word))
    company = evidence.company
    if not supports and company.with_concept > 1 and company.association >= TELLING_ASSOCIATION:
        supports.append(f"{company.with_concept} glosses mention both")
    return supports


def norms_say(noun: str, probe: str, word: str) -> str:
    claim = f"{noun}: {word}" if probe == "suggests" else f"{noun} {probe} {word}"
    return f'norms say "{claim}"'


def caveats(first: Evidence, second: Evidence) -> list[str]:
    concepts = (first.concept, second.concept)
    notes = [
        f"{word.typed} is not in the wordnet, so this is a guess"
        for word in (*concepts, first.attribute)
        if word.found is Found.NOT
    ] + [
        f"{concept.typed} is read as a kind of {concept.senses[0].name}"
        for concept in concepts
        if concept.found is Found.IN_PARTS and concept.senses
    ]
    return list(dict.fromkeys(notes))


def _verdict(judgement: Judgement, first: Evidence, second: Evidence) -> tuple[str, list[Evidence]]:
    attribute = f"'{first.attribute.typed}'"
    if first.concept.identity == second.concept.identity:
        return "The two concepts are the same", []
    for side, only in ((first, judgement.only_first), (second, judgement.only_second)):
        if only > 0.5:
            return f"{attribute} fits only {side.concept.typed}", [side]
    sides = (first, judgement.first_has), (second, judgement.second_has)
    holders = [side for side, has in sides if has > 0.5 and side.concept.senses]
    if len(holders) != 1:
        return f"{attribute} fits {'both' if holders else 'neither'}", holders
    likelier, other = (first, second) if holders[0] is first else (second, first)
    return f"{attribute} fits {likelier.concept.typed} and may fit {other.concept.typed}", [
        likelier
    ]


def _plainness(clue: Clue) -> tuple[bool, bool, float, bool]:
    is_roundabout = clue.kind in ("hyponym", "reverse") or (clue.kind, clue.place) == (
        "part",
        "definition",
    )
    return is_roundabout, clue.place == "example", -clue.strength, clue.kind != "own"


def _cite(clue: Clue) -> str:
    return PLACES[clue.kind, clue.place].format(clue.source_name)
