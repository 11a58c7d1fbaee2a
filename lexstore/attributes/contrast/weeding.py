"""Taking out what would be noise, or would say the same twice."""

from collections.abc import Iterable, Iterator, Sequence

from lexstore.attributes.contrast.findings import BOTH, Finding
from lexstore.attributes.contrast.topics import Topic
from lexstore.attributes.learned.evidence import Evidence
from lexstore.attributes.learned.family import Family
from lexstore.attributes.learned.readings import Reading

LETTERS_OF_A_TOKEN = 3


def false_starts(topics: Sequence[Topic], pairs: Sequence[Sequence[Evidence]]) -> Iterator[Reading]:
    """The norms know only how a word starts, so with "mane" comes "man". The nearer word stays."""
    for side in BOTH:
        rivals = [
            (topic, pair[side].company.usage.nearest)
            for topic, pair in zip(topics, pairs, strict=True)
            if topic.proposals[side]
        ]
        for topic, nearness in rivals:
            if topic.rests_on_norms(side) and any(
                other_nearness > nearness and _start_alike(topic, other, side)
                for other, other_nearness in rivals
            ):
                yield topic.attribute


def without_repeats(findings: Iterable[Finding], family: Family) -> list[Finding]:
    """After "keyboard", "keyboard instrument" adds little; nor does "cat" after "big cat"."""

    def repeats(later: str, earlier: str) -> bool:
        is_longer = later.count(" ") >= earlier.count(" ")
        return family.overlap(later, earlier) and (is_longer or later in earlier.split())

    kept: list[Finding] = []
    for finding in findings:
        listed = (each.attribute.lower() for each in kept if each.sides == finding.sides)
        if not any(repeats(finding.attribute.lower(), earlier) for earlier in listed):
            kept.append(finding)
    return kept


def _start_alike(topic: Topic, other: Topic, side: int) -> bool:
    return any(
        one.source == two.source and one.word.startswith(two.word[:LETTERS_OF_A_TOKEN])
        for one in topic.proposals[side]
        for two in other.proposals[side]
    )
