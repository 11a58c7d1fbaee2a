"""Whether an attribute tells two concepts apart: judging, scoring and training."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from lexstore.api.base import StoreBase
from lexstore.errors import LexstoreError
from lexstore.progress import note
from lexstore.tabular.arguments import parse_names, parse_word

if TYPE_CHECKING:
    import pyarrow as pa

    from lexstore.runs.system import System
    from lexstore.tabular.reader import Source


class AttributeSettings(TypedDict, total=False):
    """Settings of the meaning_space systems; see docs/attributes.md."""

    embeddings: str | None
    extras: Sequence[str] | None
    upper: float | None
    lower: float | None


@dataclass(frozen=True)
class Decision:
    """A judged triple, with the fields of the table attribute_decisions."""

    concept1: str
    concept2: str
    attribute: str
    discriminative: bool
    evidence: str
    probability: float | None
    decided_by: str | None
    distance1: int | None
    distance2: int | None
    unknown_words: tuple[str, ...]


@dataclass(frozen=True)
class AttributeEvaluation:
    """The new runs' rows of attribute_scores, attribute_scores_by_category and attribute_levels."""

    scores: pa.Table
    categories: pa.Table
    levels: pa.Table


class AttributesMethods(StoreBase):
    def discriminate(
        self,
        concept1: str,
        concept2: str,
        attribute: str,
        *,
        system: str | None = None,
        **settings: Unpack[AttributeSettings],
    ) -> Decision:
        """Whether the first concept has the attribute and the second lacks it. Saves nothing."""
        import pyarrow as pa

        from lexstore.runs.batch import run_batch

        typed = {"concept1": concept1, "concept2": concept2, "attribute": attribute}
        triple = {name: parse_word(name, text) for name, text in typed.items()}
        items = pa.Table.from_pylist([{"item": 0, **triple}])
        answers = run_batch(self._db, _one_system(system, settings), items)
        (row,) = answers.drop_columns("item").to_pylist()
        return Decision(**row | triple | {"unknown_words": tuple(row["unknown_words"])})

    def discriminate_batch(
        self,
        source: Source,
        *,
        system: str | None = None,
        columns: Mapping[str, str] | None = None,
        scheduler: str | None = None,
        **settings: Unpack[AttributeSettings],
    ) -> pa.Table:
        """Judge a table of triples, and save them as a run. The input's other columns are kept."""
        import pyarrow as pa

        from lexstore.attributes.runs import judge_and_save
        from lexstore.tabular import kinds
        from lexstore.tabular.reader import read_table

        judge = _one_system(system, settings)
        table = read_table(source, kinds.TRIPLES, columns=columns)
        run_id, rows = judge_and_save(self._db, judge, table, scheduler)
        note(f"Saved {len(table):,} decisions of {judge.name} as run {run_id}.")
        if "label" not in table.given:
            rows = rows.drop_columns("label")
        rows = rows.append_column("run_id", pa.repeat(run_id, len(rows)))
        return table.with_extras(rows).drop_columns("item")

    def evaluate_attributes(
        self,
        source: Source,
        *,
        systems: str | Sequence[str] | None = None,
        answers: Source | None = None,
        categories: Source | None = None,
        columns: Mapping[str, str] | None = None,
        scheduler: str | None = None,
        **settings: Unpack[AttributeSettings],
    ) -> AttributeEvaluation:
        """Score systems, a table of answers, or both, by Task 10's metric. Each becomes a run."""
        from lexstore.attributes.evaluation import evaluate, read_answers, read_labelled
        from lexstore.attributes.registry import make_systems

        has_settings = any(value is not None for value in settings.values())
        answers_alone = answers is not None and not (systems or has_settings)
        judges = [] if answers_alone else make_systems(systems, settings)
        gold = read_labelled(source, columns)
        if answers is not None:
            judges.append(read_answers(answers, gold))
        return AttributeEvaluation(*evaluate(self._db, judges, gold, categories, scheduler))

    def train_attributes(
        self,
        source: Source,
        *,
        systems: str | Sequence[str] | None = None,
        embeddings: str | None = None,
        extras: Sequence[str] | None = None,
        columns: Mapping[str, str] | None = None,
    ) -> list[dict[str, Any]]:
        """Fit systems to labelled triples, keep them in the store, and describe each.

        Given a space and no system, this fits `sub` and searches the thresholds for that space.
        If one system cannot be fitted, none is kept.
        """
        from lexstore.attributes.evaluation import read_labelled
        from lexstore.attributes.registry import LEARNED, TRAINED_PER_SPACE, make_systems
        from lexstore.attributes.training import train

        names = systems or (TRAINED_PER_SPACE if embeddings else None)
        learners: list[Any] = make_systems(names, {"embeddings": embeddings, "extras": extras})
        for system in learners:
            if system.name not in (*LEARNED, *TRAINED_PER_SPACE):
                raise LexstoreError(f"{system.name} has nothing to train. Name another system.")
        return train(self._db, learners, read_labelled(source, columns).fields)


def _one_system(name: str | None, settings: AttributeSettings) -> System:
    from lexstore.attributes.registry import make_systems

    if len(parse_names(name)) > 1:
        raise LexstoreError("Name one system. `Store.evaluate_attributes()` compares several.")
    return make_systems(name, settings)[0]
