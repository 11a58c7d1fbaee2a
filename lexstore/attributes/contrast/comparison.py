"""Deciding which concept each candidate attribute belongs to, and ranking the attributes."""

from collections.abc import Sequence
from statistics import mean
from typing import Final, Literal, NamedTuple

from lexstore.attributes.contrast.candidates import CandidateAttribute, find_candidates
from lexstore.attributes.contrast.prominence import prominence
from lexstore.attributes.learned.classifier import Judgement
from lexstore.attributes.learned.evidence import Evidence, gather
from lexstore.attributes.learned.reasons import cooccur, support
from lexstore.attributes.learned.system import Learned
from lexstore.db.database import Database
from lexstore.lexicon.lookup import not_found
from lexstore.lexicon.sense_choice import CandidateSense, WordSenses, weigh_senses

SIDES: Final = "first", "second", "both"
LOWEST_SCORE = 0.1
# A word of one concept's definition gets the benefit of the doubt: some spots are expected even of
# a lion, but they define the cheetah.
LOWEST_PROBABILITY_IF_DEFINING = 0.25
LETTERS_OF_A_TOKEN = 3


class Finding(NamedTuple):
    side: Literal["first", "second", "both"]
    attribute: str
    score: float
    evidence: str


def compare(db: Database, *typed: str) -> tuple[list[CandidateSense], list[Finding]]:
    """The senses in which the two words were compared, and the findings, best first."""
    system = Learned()
    system.prepare(db)
    words = weigh_senses(db, typed)
    first, second = (words[each] for each in typed)
    for word in (first, second):
        if word.found_as not in ("word", "id"):
            raise not_found(db, word.typed)
    concepts, candidates, forms = find_candidates(db, [first.beside(second), second.beside(first)])
    senses = [concept.senses[0] for concept in concepts]
    if not candidates:
        return senses, []

    # Forms of one word, such as "spots" and "spotted", go together under the preferred one.
    groups: dict[WordSenses, list[CandidateAttribute]] = {}
    for each in sorted(candidates, key=_spelling_preference):
        same = (other for other in groups if forms.are_forms(other.text, each.attribute.text))
        groups.setdefault(next(same, each.attribute), []).append(each)

    evidence = gather(db, [(concept, each) for each in groups for concept in concepts], forms)
    evidence["prominence"] = prominence(evidence).tolist()
    evidence["candidates"] = [
        [each for each in groups[attribute] if each.concept is concept]
        for concept, attribute in zip(evidence["concept"], evidence["attribute"], strict=True)
    ]
    rows = [(2 * n, 2 * n + 1) for n in range(len(groups))]
    judged = zip(rows, system.judge(db, evidence, rows), strict=True)
    findings = filter(None, (_decide(evidence, *each) for each in judged))

    kept: list[Finding] = []
    for finding in sorted(findings, key=lambda finding: (-finding.score, finding.attribute)):
        # After "keyboard", "keyboard instrument" adds little.
        earlier = (each.attribute.lower() for each in kept if each.side == finding.side)
        is_repeat = any(forms.overlap(finding.attribute.lower(), each) for each in earlier)
        if finding.score >= LOWEST_SCORE and not is_repeat:
            kept.append(finding)
    return senses, kept


def _spelling_preference(candidate: CandidateAttribute) -> tuple[bool, int, int, str]:
    """A definition's spelling first, then the wordnet's or the likeliest, then the shortest."""
    typed = candidate.attribute.typed
    return not candidate.quotation, candidate.prediction, len(typed), typed


def _decide(evidence: Evidence, rows: Sequence[int], judgement: Judgement) -> Finding | None:
    """What the wordnet states of a concept is taken as certain. The classifier judges the rest."""
    attribute = evidence["attribute"][rows[0]].typed
    stated = [evidence["is_stated"][row] for row in rows]
    has = list(map(max, judgement.has, stated))
    supports = [_support(evidence, row) for row in rows]
    weights = [evidence["prominence"][row] for row in rows]
    differ = len({evidence["concept"][row].identity for row in rows}) > 1
    for side, row in enumerate(rows):
        is_defining = stated[side] and any(each.quotation for each in evidence["candidates"][row])
        is_only = judgement.only[side] > (LOWEST_PROBABILITY_IF_DEFINING if is_defining else 0.5)
        is_cited = evidence["candidates"][row] and supports[side]
        if differ and is_only and is_cited and not stated[1 - side]:
            score = max(judgement.only[side], is_defining) * weights[side]
            return Finding(SIDES[side], attribute, score, "; ".join(supports[side]))
    if min(has) <= 0.5 or not all(supports):
        return None
    plainest = dict.fromkeys(each[0] for each in supports)
    # Prominence is fitted on differences, so here it counts as much that the wordnet says it.
    weights += [max(evidence["own"][row], evidence["ancestor"][row]) for row in rows]
    return Finding("both", attribute, min(has) * mean(weights), "; ".join(plainest))


def _support(evidence: Evidence, row: int) -> list[str]:
    """What is cited for the row, which is nothing if it rests on a doubtful prediction alone."""
    candidates = evidence["candidates"][row]
    is_predicted = all(each.prediction for each in candidates) and not evidence["is_stated"][row]
    if is_predicted and (_may_be_a_stereotype(evidence, row) or _is_wrong_ending(evidence, row)):
        return []
    return support(evidence, row, candidates[0].quotation if candidates else None)


def _may_be_a_stereotype(evidence: Evidence, row: int) -> bool:
    """Of people, the language model may say only what they have or do, if glosses bear it out."""
    is_person = evidence["concept"][row].senses[0].category == "noun.person"
    is_had_or_done = evidence["level_has"][row] or evidence["level_can"][row]
    return is_person and not (is_had_or_done and cooccur(evidence, row))


def _is_wrong_ending(evidence: Evidence, row: int) -> bool:
    """The language model predicts only how a word starts, so with "tall" comes "tallow".

    Of the words that start alike, the one that is used nearest to the concept is believed.
    """
    start = evidence["attribute"][row].text[:LETTERS_OF_A_TOKEN]
    nearness = evidence["usage_nearest"]
    return any(
        each.prediction and each.attribute.text.startswith(start) and nearness[n] > nearness[row]
        for n in range(row % 2, len(nearness), 2)
        for each in evidence["candidates"][n]
    )
