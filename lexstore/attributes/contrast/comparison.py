"""The steps of a contrast, in order."""

from lexstore.attributes.contrast.candidates import propose
from lexstore.attributes.contrast.findings import Finding, decide
from lexstore.attributes.contrast.senses import Concept, choose_senses
from lexstore.attributes.contrast.topics import gather_topics
from lexstore.attributes.contrast.weeding import false_starts, without_repeats
from lexstore.attributes.learned.classifier import judge
from lexstore.attributes.learned.evidence import gather
from lexstore.attributes.learned.family import Family
from lexstore.attributes.learned.readings import Found, Reading, read_words
from lexstore.attributes.learned.system import Learned
from lexstore.db.database import Database
from lexstore.db.queries import Queries
from lexstore.lexicon.lookup import not_found

LOWEST_SCORE = 0.15


def compare(db: Database, concept1: str, concept2: str) -> tuple[list[Reading], list[Finding]]:
    """The two concepts in the senses that were compared, and the findings, best first."""
    system = Learned()
    system.prepare(db)
    queries = Queries(db.read())
    chosen = _read(db, concept1, concept2)
    concepts = [concept.reading for concept in chosen]
    proposals = propose(queries, concepts)
    _, attributes = read_words(db, (), {each.word for side in proposals for each in side})
    family = Family(queries, {word.wording for word in (*concepts, *attributes.values())})
    topics = gather_topics(chosen, proposals, attributes, family)
    if not topics:
        return concepts, []
    evidence = gather(db, [(c, topic.attribute) for topic in topics for c in concepts], family)
    features = system.features(db, evidence)
    judgements = judge(system.model(db), features[0::2], features[1::2])
    pairs = list(zip(evidence[0::2], evidence[1::2], strict=True))
    doubtful = set(false_starts(topics, pairs))
    findings = [
        finding
        for topic, judgement, pair in zip(topics, judgements, pairs, strict=True)
        if topic.attribute not in doubtful
        and (finding := decide(topic, judgement, pair))
        and finding.score >= LOWEST_SCORE
    ]
    findings.sort(key=lambda finding: (-finding.score, finding.attribute))
    return concepts, without_repeats(findings, family)


def _read(db: Database, *typed: str) -> list[Concept]:
    _, readings = read_words(db, (), typed)
    words = [readings[word] for word in typed]
    for word in words:
        if word.found not in (Found.WHOLE, Found.AS_ID):
            raise not_found(db, word.typed)
    return choose_senses(db, *words)
