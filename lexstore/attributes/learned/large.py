"""`learned-large`: `learned`, and a language model's view of each concept and attribute."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import pyarrow as pa

from lexstore.attributes.learned.classifier import Features
from lexstore.attributes.learned.evidence import Evidence
from lexstore.attributes.learned.language_model import REPOSITORY, Advance, LanguageModel, States
from lexstore.attributes.learned.readings import Found
from lexstore.attributes.learned.system import Learned, weigh
from lexstore.db.database import Database
from lexstore.db.queries import Queries
from lexstore.inference import checksum, session_of, shipped

PROMPT = """Is the feature true of the thing?
banana - yellow: yes
snake - fur: no
kettle - boils: yes
pillow - hard: no
plum - vegetable: no
bicycle - pedals: yes
sailor - sea: yes
goose - barks: no
"""
LAYERS = 18
AXES_FILE = "language-model-axes.onnx"

CACHED = """
    select concept, attribute, scores
    from language_model_evidence
    semi join inquiry using (model, concept, attribute)
"""

Question = tuple[str, str]


@dataclass(frozen=True)
class LearnedLarge(Learned):
    name = "learned-large"
    chunk_size = 500
    vaguest_support = "the language model and related glosses suggest it"

    def keep_evidence(self, db: Database, items: pa.Table) -> None:
        questions = [question_of(each) for each in weigh(db, items)[0]]
        if missing := sorted(set(questions) - _cached(db, questions).keys()):
            keep(db, missing, scores_of(states_of(missing)))

    def features(self, db: Database, evidence: Sequence[Evidence]) -> Features:
        questions = [question_of(each) for each in evidence]
        scores = _cached(db, questions)
        if missing := sorted(set(questions) - scores.keys()):
            scores |= dict(zip(missing, scores_of(states_of(missing)), strict=True))
        return np.hstack(
            [super().features(db, evidence), np.array([scores[q] for q in questions], np.float32)]
        )


def question_of(evidence: Evidence) -> Question:
    """A word cannot tell the model which of its senses is meant, so a synset gets a hint."""
    concept, subject = evidence.concept, evidence.expectation.subject
    needs_hint = concept.found is Found.AS_ID and subject and subject.noun != concept.wording
    hint = f" ({subject.noun})" if subject and needs_hint else ""
    return concept.wording + hint, evidence.attribute.wording


def states_of(questions: Sequence[Question], advance: Advance | None = None) -> States:
    """The model's state as it is about to answer yes or no."""
    texts = [f"{concept} - {attribute}" for concept, attribute in questions]
    return _language_model().states(texts, [":"], advance)[:, 0]


def scores_of(states: States) -> Features:
    """Where each state lies along the axes on which such states differ most."""
    session = session_of(_axes())
    return np.array([session.run(None, {"X": state[None]})[0][0] for state in states])


def keep(db: Database, questions: Sequence[Question], scores: Features) -> None:
    rows = pa.table({**_columns(questions), "scores": list(scores)})
    with db.write() as connection:
        query = "insert or ignore into language_model_evidence by name from new_evidence"
        Queries(connection).rows(query, new_evidence=rows)


def _cached(db: Database, questions: Sequence[Question]) -> dict[Question, Features]:
    rows = Queries(db.read()).rows(CACHED, inquiry=_columns(questions))
    return {(c, attribute): np.array(scores, np.float32) for c, attribute, scores in rows}


def _columns(questions: Sequence[Question]) -> dict[str, list[str]]:
    version = checksum(PROMPT.encode() + _axes())
    return {
        "model": [f"{REPOSITORY} {version}"] * len(questions),
        "concept": [concept for concept, _ in questions],
        "attribute": [attribute for _, attribute in questions],
    }


def _axes() -> bytes:
    return shipped(AXES_FILE).read_bytes()


@cache
def _language_model() -> LanguageModel:
    return LanguageModel(PROMPT, LAYERS)
