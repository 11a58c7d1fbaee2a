"""Deciding whether a topic belongs to one concept, to both or to neither, and how notably."""

from collections.abc import Sequence
from typing import NamedTuple

from lexstore.attributes.contrast.topics import Topic
from lexstore.attributes.learned.classifier import Judgement
from lexstore.attributes.learned.evidence import Evidence
from lexstore.attributes.learned.reasons import support

BOTH = (0, 1)

# A word that defines one concept, and is far less salient for the other, needs less of the
# classifier: the norms expect some spots even of a lion.
CLEAR_LEAD = 0.3
LEANING = 0.25
CONFIDENCE_IF_DEFINING = 0.7

CONFIDENCE_IF_STATED = 0.9
SHARED_ENOUGH = 0.6
TRUST_IF_ONE_SIDED = 0.4


class Finding(NamedTuple):
    """`sides` is (0,), (1,) or BOTH."""

    sides: tuple[int, ...]
    attribute: str
    score: float
    evidence: str


def decide(topic: Topic, judgement: Judgement, pair: Sequence[Evidence]) -> Finding | None:
    return (
        _only(0, judgement.only_first, topic, pair)
        or _only(1, judgement.only_second, topic, pair)
        or _shared((judgement.first_has, judgement.second_has), topic, pair)
    )


def _only(side: int, probability: float, topic: Topic, pair: Sequence[Evidence]) -> Finding | None:
    """What the wordnet states of the other concept is not this one's alone."""
    own, other = pair[side], pair[1 - side]
    if _is_stated(other) or own.concept.identity == other.concept.identity:
        return None
    salience, others_salience = topic.salience(side), topic.salience(1 - side)
    defines = _is_stated(own) and salience - others_salience >= CLEAR_LEAD
    if probability <= (LEANING if defines else 0.5):
        return None
    confidence = max(probability * (1 - others_salience), CONFIDENCE_IF_DEFINING * defines)
    score = confidence * salience * _trust(topic, pair, side)
    return Finding((side,), topic.attribute.typed, score, "; ".join(_cite(topic, pair, side)))


def _shared(has: Sequence[float], topic: Topic, pair: Sequence[Evidence]) -> Finding | None:
    confidence = min(max(has[s], CONFIDENCE_IF_STATED * _is_stated(pair[s])) for s in BOTH)
    citations = [_cite(topic, pair, side) for side in BOTH]
    if confidence < SHARED_ENOUGH or not all(citations):
        return None
    lower, higher = sorted(map(topic.salience, BOTH))
    score = confidence * (2 * lower + higher) / 3 * max(_trust(topic, pair, s) for s in BOTH)
    plainest = dict.fromkeys(citation[0] for citation in citations)
    return Finding(BOTH, topic.attribute.typed, score, "; ".join(plainest))


def _trust(topic: Topic, pair: Sequence[Evidence], side: int) -> float:
    """How far to trust the norms where the wordnet proposes nothing."""
    if not topic.rests_on_norms(side):
        return 1.0
    if _may_be_a_stereotype(topic, pair[side], side):
        return 0.0
    # That the other concept lacks the attribute is unknown if it has no norms of its own.
    subject = pair[1 - side].expectation.subject
    return 1.0 if subject and subject.distance == 0 else TRUST_IF_ONE_SIDED


def _may_be_a_stereotype(topic: Topic, evidence: Evidence, side: int) -> bool:
    """Of people, the norms may say only what they have or do, and the glosses must bear it out."""
    is_in_glosses = evidence.company.with_concept > 0 and evidence.company.association > 1
    is_had_or_done = any(proposal.source in ("has", "can") for proposal in topic.proposals[side])
    is_person = evidence.concept.senses[0].category == "noun.person"
    return is_person and not (is_in_glosses and is_had_or_done)


def _is_stated(evidence: Evidence) -> bool:
    return any(
        clue.kind == "own"
        or (clue.kind in ("ancestor", "part") and clue.place == "lemma" and not clue.is_derived)
        for clue in evidence.clues
    )


def _cite(topic: Topic, pair: Sequence[Evidence], side: int) -> list[str]:
    return [proposal.evidence for proposal in topic.best(side)] or support(pair[side])
