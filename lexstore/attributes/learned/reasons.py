"""Saying which concept has the attribute, and what says so."""

from lexstore.attributes.learned.classifier import Judgement
from lexstore.attributes.learned.evidence import Evidence
from lexstore.attributes.learned.predictions import PROBES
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


def reason(judgement: Judgement, evidence: Evidence, rows: tuple[int, int], otherwise: str) -> str:
    """`rows` are the two concepts' rows of evidence. `otherwise` is said if nothing is cited."""
    first, second = concepts = [evidence["concept"][row] for row in rows]
    attribute = evidence["attribute"][rows[0]]
    caveats = [
        f"{word.typed} is not in the wordnet, so this is a guess"
        for word in (first, second, attribute)
        if word.found_as == "unknown"
    ] + [
        f"{concept.typed} is read as a kind of {concept.senses[0].name}"
        for concept in concepts
        if concept.found_as == "parts" and concept.senses
    ]
    verdict, sides = _verdict(judgement, concepts, f"'{attribute.typed}'")
    supports = (
        f"{concepts[side].typed}: {'; '.join(support(evidence, rows[side])) or otherwise}"
        for side in sides
    )
    return ". ".join([*dict.fromkeys(caveats), verdict, *supports])


def support(evidence: Evidence, row: int, quotation: str | None = None) -> list[str]:
    """The plainest things that say that the row's concept has its attribute."""
    supports = [quotation] if quotation else []
    if not supports and evidence["plainest_mention"][row]:
        kind, place, synset = evidence["plainest_mention"][row]
        supports.append(f"{CITATIONS[kind, place]} {synset}")
    listed, word = evidence["noun"][row], evidence["predicted_word"][row]
    if evidence["level_highest"][row] >= LOWEST_CITED_LEVEL and listed.noun != word:
        probe = PROBES[evidence["predicted_after"][row]]
        claim = f"{listed.noun}: {word}" if probe == "suggests" else f"{listed.noun} {probe} {word}"
        supports.append(f'a language model says "{claim}"')
    if not supports and cooccur(evidence, row):
        supports.append(f"{evidence['together'][row]} glosses mention both")
    return supports


def cooccur(evidence: Evidence, row: int) -> bool:
    """Whether several glosses mention both words, and far more than chance would have it."""
    is_above_chance = evidence["association"][row] >= LOWEST_CITED_ASSOCIATION
    return bool(evidence["together"][row] > 1 and is_above_chance)


def _verdict(
    judgement: Judgement, concepts: list[WordSenses], attribute: str
) -> tuple[str, list[int]]:
    """The verdict in words, and which of the concepts, 0 and 1, it gives the attribute to."""
    if concepts[0].identity == concepts[1].identity:
        return "The two concepts are the same", []
    for side, concept in enumerate(concepts):
        if judgement.only[side] > 0.5:
            return f"{attribute} fits only {concept.typed}", [side]
    sides = [side for side in (0, 1) if judgement.has[side] > 0.5 and concepts[side].senses]
    if len(sides) != 1:
        return f"{attribute} fits {'both' if sides else 'neither'}", sides
    likelier, other = concepts[sides[0]], concepts[1 - sides[0]]
    return f"{attribute} fits {likelier.typed} and may fit {other.typed}", sides
