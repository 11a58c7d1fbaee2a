"""Gathering proposals into topics, one for "spots" and "spotted"."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from lexstore.attributes.contrast.candidates import Proposal
from lexstore.attributes.contrast.senses import Concept
from lexstore.attributes.learned.family import Family
from lexstore.attributes.learned.norms import PROBES
from lexstore.attributes.learned.readings import Reading

# "has long" and "can fast" are the starts of something longer.
PARTS_OF_SPEECH_AFTER = {"has": "n", "can": "v", "is": "an", "suggests": "nav"}
LIKELY_SENSE_WEIGHT = 0.25
RELEVANT_COSINE = 0.4
PARTICIPLE = 0.6


@dataclass
class Topic:
    """An attribute, and the proposals of it for the first concept and for the second."""

    attribute: Reading
    proposals: tuple[list[Proposal], list[Proposal]] = field(default_factory=lambda: ([], []))

    def salience(self, side: int) -> float:
        """From 0 to 1. Each source that agrees closes some of the gap to 1."""
        return 1 - math.prod(1 - proposal.salience for proposal in self.best(side))

    def rests_on_norms(self, side: int) -> bool:
        return all(proposal.source in PROBES for proposal in self.proposals[side])

    def best(self, side: int) -> list[Proposal]:
        """The wordnet's strongest proposal and the norms', where they have one."""
        by_origin: dict[bool, Proposal] = {}
        for proposal in sorted(self.proposals[side], key=lambda proposal: -proposal.salience):
            by_origin.setdefault(proposal.source in PROBES, proposal)
        return [by_origin[origin] for origin in sorted(by_origin)]


def gather_topics(
    concepts: Sequence[Concept],
    proposals: Sequence[Iterable[Proposal]],
    attributes: Mapping[str, Reading],
    family: Family,
) -> list[Topic]:
    """A topic is named by its most salient word, and by the wordnet's before the norms'."""
    sided = [(side, proposal) for side, found in enumerate(proposals) for proposal in found]
    sided.sort(key=lambda each: (each[1].source != "definition", -each[1].salience))
    topics: list[Topic] = []
    for side, proposal in sided:
        concept, attribute = concepts[side], attributes[proposal.word]
        if not _is_sensible(proposal, attribute) or _is_named_by(
            concept.reading, attribute, family
        ):
            continue
        if proposal.source in PROBES and concept.suits_a_homonym(attribute.word_vector):
            continue
        same = (t for t in topics if family.are_forms(t.attribute.wording, attribute.wording))
        if (topic := next(same, None)) is None:
            topics.append(topic := Topic(attribute))
        salience = proposal.salience * _relevance(proposal, attribute, concept.reading)
        topic.proposals[side].append(proposal._replace(salience=salience))
    return topics


def _relevance(proposal: Proposal, attribute: Reading, concept: Reading) -> float:
    """A definition's words are not all about the concept: some only carry the sentence."""
    if proposal.source not in ("definition", "inherited"):
        return 1.0
    closeness = min(max(float(attribute.word_vector @ concept.vector) / RELEVANT_COSINE, 0.3), 1.0)
    is_verb = any(sense.pos == "v" for sense in attribute.senses[:1])
    is_participle = is_verb and attribute.wording.endswith(("ed", "ing"))
    return closeness * (PARTICIPLE if is_participle else 1.0)


def _is_sensible(proposal: Proposal, attribute: Reading) -> bool:
    senses = zip(attribute.senses, attribute.weights, strict=True)
    likely = {sense.pos for sense, weight in senses if weight >= LIKELY_SENSE_WEIGHT}
    if proposal.source in PROBES:
        return not likely.isdisjoint(PARTS_OF_SPEECH_AFTER[proposal.source])
    return likely != {"r"}


def _is_named_by(concept: Reading, attribute: Reading, family: Family) -> bool:
    """Being leonine is no news about a lion, nor is being a king of beasts."""
    is_synonym = any(s.synset_id == concept.senses[0].synset_id for s in attribute.senses)
    return is_synonym or family.are_forms(concept.wording, attribute.wording)
