"""`learned-large`: `learned`, and a language model's view of each concept and attribute."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import pyarrow as pa

from lexstore.attributes.learned.classifier import Matrix
from lexstore.attributes.learned.evidence import Evidence
from lexstore.attributes.learned.features import FEATURES
from lexstore.attributes.learned.language_model import REPOSITORY, LanguageModel, States
from lexstore.attributes.learned.system import Learned, evidence_on
from lexstore.db.database import Database
from lexstore.db.queries import Queries
from lexstore.inference import FeatureList, checksum, session_of, shipped
from lexstore.progress import Advance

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
AXES = {f"axis_{n}": f"The language model's state along its main axis {n}" for n in range(1, 17)}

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
    features = FeatureList(name, {**FEATURES.descriptions, **AXES})
    default_support = "the language model and related glosses suggest it"

    def keep_evidence(self, db: Database, items: pa.Table) -> None:
        questions = _questions(evidence_on(db, items)[0])
        if missing := sorted(set(questions) - _cached(db, questions).keys()):
            keep(db, missing, scores_of(states_of(missing)))

    def matrix(self, db: Database, evidence: Evidence) -> Matrix:
        questions = _questions(evidence)
        scores = _cached(db, questions)
        if missing := sorted(set(questions) - scores.keys()):
            scores |= dict(zip(missing, scores_of(states_of(missing)), strict=True))
        by_axis = np.transpose([scores[question] for question in questions])
        return self.features.matrix(evidence | dict(zip(AXES, by_axis, strict=True)))


def _questions(evidence: Evidence) -> list[Question]:
    """A word cannot tell the model which of its senses is meant, so a synset gets a hint."""
    concepts = (
        f"{concept.text} ({listed.noun})"
        if concept.found_as == "id" and listed and listed.noun != concept.text
        else concept.text
        for concept, listed in zip(evidence["concept"], evidence["noun"], strict=True)
    )
    return list(zip(concepts, (word.text for word in evidence["attribute"]), strict=True))


def states_of(questions: Sequence[Question], advance: Advance | None = None) -> States:
    """The model's state as it is about to answer yes or no."""
    texts = [f"{concept} - {attribute}" for concept, attribute in questions]
    return _language_model().states(texts, [":"], advance)[:, 0]


def scores_of(states: States) -> Matrix:
    """Where each state lies along the axes on which such states differ most."""
    session = session_of(_axes())
    return np.array([session.run(None, {"X": state[None]})[0][0] for state in states])


def keep(db: Database, questions: Sequence[Question], scores: Matrix) -> None:
    rows = pa.table({**_columns(questions), "scores": list(scores)})
    with db.write() as connection:
        query = "insert or ignore into language_model_evidence by name from new_evidence"
        Queries(connection).rows(query, new_evidence=rows)


def _cached(db: Database, questions: Sequence[Question]) -> dict[Question, Matrix]:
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
