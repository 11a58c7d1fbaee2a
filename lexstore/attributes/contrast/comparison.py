"""Deciding, for each topic, whether it belongs to one concept, to both or to neither."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from lexstore.attributes.contrast.candidates import propose
from lexstore.attributes.contrast.senses import choose_senses, narrowed
from lexstore.attributes.contrast.topics import Topic, gather_topics
from lexstore.attributes.learned.classifier import Judgement, judge
from lexstore.attributes.learned.evidence import Evidence, gather
from lexstore.attributes.learned.family import Family
from lexstore.attributes.learned.queries import Queries
from lexstore.attributes.learned.readings import Found, Reading, read_words
from lexstore.attributes.learned.reasons import support
from lexstore.attributes.learned.system import Learned
from lexstore.lexicon.lookup import not_found
from lexstore.store.database import Database

BOTH = (0, 1)
LOWEST_SCORE = 0.15
SHARED_ENOUGH = 0.6
STATED = 0.9
CLEAR_LEAD = 0.3
LEANING = 0.25
DEFINING = 0.7
ONE_SIDED = 0.4
LETTERS_OF_A_TOKEN = 3


class Finding(NamedTuple):
    """`sides` is (0,), (1,) or BOTH."""

    sides: tuple[int, ...]
    attribute: str
    score: float
    evidence: str


def compare(db: Database, concept1: str, concept2: str) -> tuple[list[Reading], list[Finding]]:
    """The two concepts in the senses that were compared, and the findings, best first."""
    system = Learned()
    system.prepare(db)
    queries = Queries(db)
    concepts = _read(db, queries, concept1, concept2)
    proposals = propose(queries, concepts)
    _, attributes = read_words(queries, (), {each.word for side in proposals for each in side})
    family = Family(queries, {word.wording for word in (*concepts, *attributes.values())})
    topics = gather_topics(concepts, proposals, attributes, family)
    if not topics:
        return concepts, []
    evidence = gather(queries, [(c, topic.attribute) for topic in topics for c in concepts], family)
    features = system.features(db, evidence)
    judgements = judge(system.model(db), features[0::2], features[1::2])
    pairs = list(zip(evidence[0::2], evidence[1::2], strict=True))
    doubtful = set(_false_starts(topics, pairs))
    findings = [
        finding
        for topic, judgement, pair in zip(topics, judgements, pairs, strict=True)
        if topic.attribute not in doubtful
        and (finding := _decide(topic, judgement, pair))
        and finding.score >= LOWEST_SCORE
    ]
    findings.sort(key=lambda finding: (-finding.score, finding.attribute))
    return concepts, _without_repeats(findings, family)


def _read(db: Database, queries: Queries, *typed: str) -> list[Reading]:
    _, readings = read_words(queries, (), typed)
    words = [readings[word] for word in typed]
    for word in words:
        if word.found not in (Found.WHOLE, Found.AS_ID):
            raise not_found(db, word.typed)
    return [narrowed(word, sense) for word, sense in zip(words, choose_senses(*words), strict=True)]


def _decide(topic: Topic, judgement: Judgement, pair: Sequence[Evidence]) -> Finding | None:
    """What the wordnet states of a concept, the concept has, whatever the classifier expects."""
    is_stated = [_is_stated(evidence) for evidence in pair]
    only = judgement.only_first, judgement.only_second
    has = judgement.first_has, judgement.second_has
    are_the_same = pair[0].concept.identity == pair[1].concept.identity
    for side, other in () if are_the_same else (BOTH, BOTH[::-1]):
        lead = topic.salience(side) - topic.salience(other)
        is_defining = is_stated[side] and lead >= CLEAR_LEAD and only[side] > LEANING
        if (only[side] > 0.5 or is_defining) and not is_stated[other]:
            confidence = max(only[side], DEFINING * is_defining)
            score = confidence * topic.salience(side) * _trust(topic, pair, side)
            return Finding(
                (side,), topic.attribute.typed, score, "; ".join(_cite(topic, pair, side))
            )
    shared = min(max(has[side], STATED * is_stated[side]) for side in BOTH)
    citations = [_cite(topic, pair, side) for side in BOTH]
    if shared < SHARED_ENOUGH or not all(citations):
        return None
    lower, higher = sorted(map(topic.salience, BOTH))
    score = shared * (2 * lower + higher) / 3 * max(_trust(topic, pair, side) for side in BOTH)
    firsts = dict.fromkeys(citation[0] for citation in citations)
    return Finding(BOTH, topic.attribute.typed, score, "; ".join(firsts))


def _trust(topic: Topic, pair: Sequence[Evidence], side: int) -> float:
    """How far to trust the norms where the wordnet proposes nothing."""
    if not topic.rests_on_norms(side):
        return 1.0
    evidence, subject = pair[side], pair[1 - side].expectation.subject
    is_in_glosses = evidence.company.with_concept > 0 and evidence.company.association > 1
    if evidence.concept.senses[0].category == "noun.person" and not is_in_glosses:
        return 0.0
    # That the other concept lacks the attribute is unknown if it has no norms of its own.
    return 1.0 if subject and subject.distance == 0 else ONE_SIDED


def _without_repeats(findings: Iterable[Finding], family: Family) -> list[Finding]:
    """After "keyboard", "keyboard instrument" adds little; nor does "cat" after "big cat"."""

    def repeats(later: str, earlier: str) -> bool:
        is_longer = later.count(" ") >= earlier.count(" ")
        return family.overlap(later, earlier) and (is_longer or earlier.endswith(later))

    kept: list[Finding] = []
    for finding in findings:
        listed = (each.attribute.lower() for each in kept if each.sides == finding.sides)
        if not any(repeats(finding.attribute.lower(), earlier) for earlier in listed):
            kept.append(finding)
    return kept


def _is_stated(evidence: Evidence) -> bool:
    return any(
        clue.kind == "own"
        or (clue.kind in ("ancestor", "part") and clue.place == "lemma" and not clue.is_derived)
        for clue in evidence.clues
    )


def _cite(topic: Topic, pair: Sequence[Evidence], side: int) -> list[str]:
    return [proposal.evidence for proposal in topic.best(side)] or support(pair[side])


def _false_starts(
    topics: Sequence[Topic], pairs: Sequence[Sequence[Evidence]]
) -> Iterator[Reading]:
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


def _start_alike(topic: Topic, other: Topic, side: int) -> bool:
    return any(
        one.source == two.source and one.word.startswith(two.word[:LETTERS_OF_A_TOKEN])
        for one in topic.proposals[side]
        for two in other.proposals[side]
    )
