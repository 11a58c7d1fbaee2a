"""Explaining an answer: which concept has the attribute, and the evidence for that."""

from typing import NamedTuple

from lexstore.attributes.learned.evidence import Evidence
from lexstore.attributes.learned.predictions import PROBES, levels_of
from lexstore.lexicon.sense_choice import WordSenses

LOWEST_CITED_LEVEL = 6
LOWEST_CITED_ASSOCIATION = 1.5

CITATIONS = {
    ("own", "lemma"): "in a name of",
    ("own", "definition"): "in the definition of",
    ("example", "example"): "in an example of",
    ("ancestor", "lemma"): "a kind of",
    ("ancestor", "definition"): "inherited from the definition of",
    ("part", "lemma"): "has the part",
    ("part", "definition"): "in the definition of its part",
    ("hyponym", "lemma"): "has the hyponym",
    ("hyponym", "definition"): "in the definition of its hyponym",
    ("reverse", "gloss"): "named in the gloss of",
}


class Side(NamedTuple):
    """One of two concepts, and the chances that it `has` the attribute and that `only` it does."""

    concept: WordSenses
    attribute: WordSenses
    evidence: Evidence
    only: float
    has: float


def reason(first: Side, second: Side, unknown_words: list[str], otherwise: str) -> str:
    """The explanation. `otherwise` is the text for a concept that has no evidence to cite."""
    caveats = [f"{word} is not in the wordnet, so this is a guess" for word in unknown_words]
    for concept in (first.concept, second.concept):
        if concept.found_as == "parts" and concept.senses:
            caveats.append(f"{concept.typed} is read as a kind of {concept.senses[0].name}")
    verdict, sides = _verdict(first, second)
    supports = (f"{s.concept.typed}: {'; '.join(support(s.evidence)) or otherwise}" for s in sides)
    return ". ".join([*dict.fromkeys(caveats), verdict, *supports])


def support(evidence: Evidence, quotation: str | None = None) -> list[str]:
    """The clearest pieces of evidence that a concept has an attribute."""
    supports = [quotation] if quotation else []
    if not supports and evidence["plainest_mention"]:
        kind, place, synset = evidence["plainest_mention"]
        supports.append(f"{CITATIONS[kind, place]} {synset}")
    if evidence["level_highest"] >= LOWEST_CITED_LEVEL:
        noun, probe = evidence["noun"], max(PROBES, key=lambda each: evidence[f"level_{each}"])
        levels = levels_of(noun)[PROBES.index(probe)]
        word = max(evidence["spellings"], key=lambda each: levels.get(each, 0))
        claim = f"{noun}: {word}" if probe == "suggests" else f"{noun} {probe} {word}"
        if word != noun:
            supports.append(f'a language model says "{claim}"')
    if not supports and cooccur(evidence):
        supports.append(f"{evidence['together']} glosses mention both")
    return supports


def cooccur(evidence: Evidence) -> bool:
    """Whether several glosses mention both words, and far more than chance would have it."""
    return bool(evidence["together"] > 1 and evidence["association"] >= LOWEST_CITED_ASSOCIATION)


def _verdict(first: Side, second: Side) -> tuple[str, list[Side]]:
    """The verdict in words, and the concepts that it gives the attribute to."""
    if first.concept.identity == second.concept.identity:
        return "The two concepts are the same", []
    fits = f"'{first.attribute.typed}' fits"
    for side in (first, second):
        if side.only > 0.5:
            return f"{fits} only {side.concept.typed}", [side]
    sides = [side for side in (first, second) if side.has > 0.5 and side.concept.senses]
    if len(sides) != 1:
        return f"{fits} {'both' if sides else 'neither'}", sides
    other = second if sides[0] is first else first
    return f"{fits} {sides[0].concept.typed} and may fit {other.concept.typed}", sides
