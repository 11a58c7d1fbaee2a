"""Deciding which concept each candidate attribute belongs to, and ranking the attributes."""

from statistics import mean
from typing import Literal

from lexstore.attributes.contrast.candidates import Candidate, find_candidates
from lexstore.attributes.learned import features
from lexstore.attributes.learned.evidence import Evidence, gather
from lexstore.attributes.learned.reasons import Side, cooccur, support
from lexstore.attributes.learned.system import Learned
from lexstore.db.database import Database
from lexstore.inference import FeatureList, shipped
from lexstore.lexicon.lookup import not_found
from lexstore.lexicon.sense_choice import CandidateSense, WordSenses, weigh_senses

Owner = Literal["first", "second", "both"]
Finding = tuple[str, float, str]
"""An attribute, its score and its evidence."""

LOWEST_SCORE = 0.1
# A word from a concept's own definition needs a lower probability. For example, the classifier
# expects some spots even on a lion, but spots define the cheetah.
LOWEST_PROBABILITY_IF_DEFINING = 0.25
# The prominence model was trained on general words, so it favours "round" and "moved" for any
# concept. To offset that, a word's score is scaled down if its cosine with the concept is below
# this.
FULLY_RELEVANT_COSINE = 0.4

# Prominence is how likely people are to name an attribute when they describe a concept. Its model
# is a logistic regression, which scripts/training/contrast.py fits.
PROMINENCE = FeatureList(
    "contrast",
    {
        **features.FEATURES.descriptions,
        "is_stated": "The wordnet has it in the concept's definition, or as an ancestor or a part",
    },
)


def compare(db: Database, *typed: str) -> tuple[list[CandidateSense], dict[Owner, list[Finding]]]:
    """The senses in which the two words were compared, and the three lists, best first."""
    system = Learned()
    system.prepare(db)
    words = weigh_senses(db, typed)
    first, second = (words[each] for each in typed)
    for word in (first, second):
        if word.found_as not in ("word", "id"):
            raise not_found(db, word.typed)
    concepts, candidates, forms = find_candidates(db, [first.beside(second), second.beside(first)])
    senses = [concept.senses[0] for concept in concepts]
    # Drop predictions that name either concept: "tea" predicts "coffee", which is not an attribute.
    names = {sense.base for sense in senses}
    candidates = [c for c in candidates if not (c.prediction and c.attribute.text in names)]
    lists: dict[Owner, list[Finding]] = {"first": [], "second": [], "both": []}
    if not candidates:
        return senses, lists

    # Forms of one word, such as "spots" and "spotted", go together under the preferred one.
    groups: dict[WordSenses, list[Candidate]] = {}
    for each in sorted(candidates, key=_spelling_preference):
        same = (other for other in groups if forms.are_forms(other.text, each.attribute.text))
        groups.setdefault(next(same, each.attribute), []).append(each)

    evidence = gather(db, [(concept, each) for each in groups for concept in concepts], forms)
    model = PROMINENCE.load(shipped("contrast.onnx"))
    (chances,) = model.run(["probabilities"], {"X": features.matrix(PROMINENCE, evidence)})
    for row, prominence in zip(evidence, chances[:, 1].tolist(), strict=True):
        cosine = float(row["concept"].vector @ row["attribute"].word_vector)
        row["prominence"], row["relevance"] = prominence, min(cosine / FULLY_RELEVANT_COSINE, 1)
        row["candidates"] = [c for c in groups[row["attribute"]] if c.concept is row["concept"]]
        row["support"] = _support(row)

    findings = filter(None, (_decide(*sides) for sides in system.judge(db, evidence)))
    for score, attribute, owner, cited in sorted(findings, key=lambda each: (-each[0], each[1])):
        # After "keyboard", "keyboard instrument" adds little.
        repeats = any(forms.overlap(attribute.lower(), each.lower()) for each, _, _ in lists[owner])
        if score >= LOWEST_SCORE and not repeats:
            lists[owner].append((attribute, round(score, 2), "; ".join(cited)))
    return senses, lists


def _spelling_preference(candidate: Candidate) -> tuple[bool, int, int, str]:
    """A definition's spelling first, then the wordnet's or the likeliest, then the shortest."""
    typed = candidate.attribute.typed
    return not candidate.quotation, candidate.prediction, len(typed), typed


def _decide(first: Side, second: Side) -> tuple[float, str, Owner, list[str]] | None:
    """An attribute's score, spelling, list and evidence, if it belongs in one.

    What the wordnet states of a concept is taken as certain. The classifier judges the rest.
    """
    attribute, differ = first.attribute.typed, first.concept.identity != second.concept.identity
    for side, other in ((first, second), (second, first)):
        row = side.evidence
        is_defining = row["is_stated"] and any(each.quotation for each in row["candidates"])
        is_only = side.only > (LOWEST_PROBABILITY_IF_DEFINING if is_defining else 0.5)
        is_cited = row["candidates"] and row["support"]
        if differ and is_only and is_cited and not other.evidence["is_stated"]:
            score = max(side.only, is_defining) * row["prominence"] * row["relevance"]
            return score, attribute, "first" if side is first else "second", row["support"]
    rows = first.evidence, second.evidence
    both_have = min(max(side.has, side.evidence["is_stated"]) for side in (first, second))
    if both_have <= 0.5 or not all(row["support"] for row in rows):
        return None
    # Prominence was fitted on differences, so for a shared attribute it is averaged with the
    # strength of the wordnet's mention.
    weight = mean((row["prominence"] + max(row["own"], row["ancestor"])) / 2 for row in rows)
    plainest = list(dict.fromkeys(row["support"][0] for row in rows))
    score = both_have * weight * mean(row["relevance"] for row in rows)
    return score, attribute, "both", plainest


def _support(row: Evidence) -> list[str]:
    """The evidence to cite for the row, or none if the attribute may be a stereotype.

    For a person, a prediction of the language model is cited only if it is about what they have or
    do, and the glosses support it.
    """
    candidates = row["candidates"]
    is_predicted = all(each.prediction for each in candidates) and not row["is_stated"]
    is_person = row["concept"].senses[0].category == "noun.person"
    is_borne_out = (row["level_has"] or row["level_can"]) and cooccur(row)
    if is_predicted and is_person and not is_borne_out:
        return []
    return support(row, candidates[0].quotation if candidates else None)
