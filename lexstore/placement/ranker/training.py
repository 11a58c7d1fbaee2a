"""Adapting the ranker to a user's own labelled placements."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from lexstore.db.database import Database
from lexstore.db.queries import Queries
from lexstore.embeddings.spaces import DEFAULT_SPACE
from lexstore.errors import LexstoreError
from lexstore.placement.evaluation import GoldSet
from lexstore.placement.items import item_keys
from lexstore.placement.ranker.choice import choose
from lexstore.placement.ranker.evidence import gather_evidence
from lexstore.placement.ranker.examples import Example, items_of
from lexstore.placement.ranker.fitting import Lesson, fit_correction, held_out_scores
from lexstore.placement.ranker.model import shipped_scores
from lexstore.placement.ranker.options import Numbers
from lexstore.placement.ranker.precedents import Precedents
from lexstore.placement.ranker.system import Ranker
from lexstore.progress import progress
from lexstore.runs.models import save_model

FEWEST_EXAMPLES = 10
# A few hundred weights learn nothing from more. Every example still serves as a precedent.
MOST_EXAMPLES_FITTED = 2500
FOLDS = 3
DISTINCT_SENSES = """
    select distinct on (term, definition, synset_id)
        sense_key, term, pos, definition, operation, [synset_id]
    from labelled
    join gold using (item)
    join senses using (synset_id)
    order by term, definition, synset_id, operation, position
"""


@dataclass(frozen=True)
class Training:
    """The share of the senses whose synset and operation come first, by cross-validation."""

    system: str
    items: int
    right_before: float
    right_after: float


def train(db: Database, labelled: GoldSet) -> Training:
    """Fit a correction to the shipped model, and keep it in place of any earlier one."""
    examples, sense_keys = _examples(db, labelled)
    if len(examples) < FEWEST_EXAMPLES:
        raise LexstoreError(
            f"Training needs at least {FEWEST_EXAMPLES} different labelled senses, and "
            f"{labelled.name} has {len(examples)}. Add some more."
        )
    Ranker().prepare(db)
    with progress("Training", 4) as advance:
        precedents = Precedents.of(items_of(examples), sense_keys)
        advance(1)
        fitted = random.Random(0).sample(examples, min(len(examples), MOST_EXAMPLES_FITTED))
        asked = items_of(fitted)
        with Queries(db.read()) as queries:
            evidence = gather_evidence(db, queries, asked, precedents.near(asked, but_itself=True))
        lesson = _lesson(fitted, evidence)
        advance(1)
        before, after = (
            _count_right(db, evidence, lesson, scores) / len(fitted)
            for scores in (lesson.scores, held_out_scores(lesson, FOLDS))
        )
        advance(1)
        onnx = fit_correction(lesson)
        advance(1)
    with db.write() as connection:
        settings, seen = precedents.as_settings(), item_keys(labelled.items)
        save_model(connection, Ranker.name, DEFAULT_SPACE, settings, onnx, seen)
    return Training(Ranker.name, len(examples), before, after)


def _examples(db: Database, labelled: GoldSet) -> tuple[Sequence[Example], list[str]]:
    """The distinct senses, each with the part of speech and a sense key of its right synset."""
    senses = labelled.items.drop_columns("pos")
    rows = Queries(db.read()).rows(DISTINCT_SENSES, labelled=senses, gold=labelled.gold)
    return [Example(*row[1:]) for row in rows], [row[0] for row in rows]


def _lesson(examples: Sequence[Example], evidence: pa.Table) -> Lesson:
    options, scores = shipped_scores(evidence)
    # A file of nothing but attachments does not show when to merge, nor the other way round.
    is_shown = np.isin(options.is_merge, [example.operation == "merge" for example in examples])
    # The next sense may well go where an earlier one went, so folds ignore the synsets.
    lesson = Lesson.of(examples, evidence, options, scores)
    return replace(lesson, weights=lesson.weights * is_shown, groups=options.items)


def _count_right(db: Database, evidence: pa.Table, lesson: Lesson, scores: Numbers) -> int:
    first = choose(Queries(db.read()), evidence, lesson.options, scores, top=1)
    return int(np.count_nonzero(lesson.truth[first["option"].to_numpy()]))
