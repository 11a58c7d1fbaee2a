"""`learned-large`: `learned`, and a language model's view of each concept and attribute."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import pyarrow as pa

from lexstore.attributes.learned.evidence import Evidence
from lexstore.attributes.learned.features import FEATURES, Matrix
from lexstore.attributes.learned.language_model import REPOSITORY, language_model
from lexstore.attributes.learned.system import Learned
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
AXES_FILE = shipped("language-model-axes.onnx")
AXES = {f"axis_{n}": f"The language model's state along its main axis {n}" for n in range(1, 17)}

KEPT = """
    select (concept, attribute), scores
    from language_model_evidence
    semi join inquiry using (model, concept, attribute)
"""

Question = tuple[str, str]
Scores = dict[Question, Sequence[float]]


@dataclass(frozen=True)
class LearnedLarge(Learned):
    name = "learned-large"
    chunk_size = 500
    features = FeatureList(name, {**FEATURES.descriptions, **AXES})
    default_support = "the language model and related glosses suggest it"

    def keep_evidence(self, db: Database, items: pa.Table) -> None:
        _, new = _scores(db, super().evidence(db, items))
        if new:
            keep(db, new)

    def evidence(self, db: Database, items: pa.Table) -> list[Evidence]:
        evidence = super().evidence(db, items)
        kept, new = _scores(db, evidence)
        scores = kept | new
        return [row | dict(zip(AXES, scores[_question(row)], strict=True)) for row in evidence]


def states_of(questions: Sequence[Question], advance: Advance | None = None) -> Matrix:
    """The model's state as it is about to answer yes or no."""
    texts = [f"{concept} - {attribute}" for concept, attribute in questions]
    return language_model(PROMPT, LAYERS).states(texts, ":", advance)


def keep(db: Database, scores: Mapping[Question, Sequence[float]]) -> None:
    rows = pa.table({**_columns(scores), "scores": list(scores.values())})
    with db.write() as connection:
        query = "insert or ignore into language_model_evidence by name from new_evidence"
        Queries(connection).rows(query, new_evidence=rows)


def _scores(db: Database, evidence: Sequence[Evidence]) -> tuple[Scores, Scores]:
    """The scores that are cached in the store, and those newly computed by the language model."""
    questions = set(map(_question, evidence))
    kept = dict(Queries(db.read()).rows(KEPT, inquiry=_columns(questions)))
    new: Scores = {}
    if missing := sorted(questions - kept.keys()):
        for question, state in zip(missing, states_of(missing), strict=True):
            new[question] = session_of(AXES_FILE).run(None, {"X": state[None]})[0][0]
    return kept, new


def _question(evidence: Evidence) -> Question:
    """The words to ask about. A concept given as a synset gets a related noun to show its sense."""
    concept, noun = evidence["concept"], evidence["noun"]
    hint = f" ({noun})" if concept.found_as == "id" and noun not in (None, concept.text) else ""
    return concept.text + hint, evidence["attribute"].text


def _columns(questions: Collection[Question]) -> dict[str, list[str]]:
    version = checksum(PROMPT.encode() + AXES_FILE.read_bytes())
    return {
        "model": [f"{REPOSITORY} {version}"] * len(questions),
        "concept": [concept for concept, _ in questions],
        "attribute": [attribute for _, attribute in questions],
    }
