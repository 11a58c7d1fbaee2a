"""Scoring systems on labelled triples. The figures are those of the views over the saved runs."""

from collections.abc import Mapping, Sequence

import pyarrow as pa

from lexstore.attributes.protocol import triple_keys
from lexstore.attributes.runs import judge_and_save
from lexstore.db.database import Database
from lexstore.errors import LexstoreError
from lexstore.review.original import original_wordnet
from lexstore.runs.system import System, note_training_items
from lexstore.tabular import kinds
from lexstore.tabular.reader import InputTable, Source, read_table

VIEWS = {
    "attribute_scores": "run_id",
    "attribute_scores_by_category": "triples desc, category, run_id",
    "attribute_levels": "run_id, distance",
}


def evaluate(
    db: Database,
    systems: Sequence[System],
    gold: InputTable,
    categories: Source | None,
    scheduler: str | None,
) -> list[pa.Table]:
    """Save a run of each system, and give their rows of each of `VIEWS`."""
    by_attribute = None if categories is None else _read_categories(categories, gold)
    trained_counts = []
    for system in systems:
        system.prepare(db)
        trained_counts.append(note_training_items(db, system, triple_keys(gold.fields), "triples"))
    with original_wordnet(db, systems) as original:
        runs = [
            judge_and_save(db, system, gold, scheduler, by_attribute, original, trained)[0]
            for system, trained in zip(systems, trained_counts, strict=True)
        ]
    chosen = ", ".join(map(str, runs))
    queries = (
        f"from {view} where run_id in ({chosen}) order by {key}" for view, key in VIEWS.items()
    )
    return [db.read().sql(query).to_arrow_table() for query in queries]


def read_labelled(source: Source, columns: Mapping[str, str] | None) -> InputTable:
    table = read_table(source, kinds.LABELLED_TRIPLES, columns=columns)
    if len(table) == 0:
        raise LexstoreError(f"{table.name} holds no triples. Name a file of labelled triples.")
    return table


def _read_categories(source: Source, gold: InputTable) -> pa.Table:
    table = read_table(source, kinds.ATTRIBUTE_CATEGORIES)
    listed: dict[str, set[str]] = {}
    for row in table.fields.to_pylist():
        listed.setdefault(row["attribute"].casefold(), set()).update(row["categories"] or ())
    rows = [
        {"attribute": attribute, "category": category}
        for attribute in gold.fields["attribute"].unique().to_pylist()
        for category in sorted(listed.get(attribute.casefold(), ()))
    ]
    if not rows:
        raise LexstoreError(
            f"{table.name} gives no category to any attribute of {gold.name}. Name the file that "
            "belongs with it, or leave out `categories=` to use the wordnet's classes."
        )
    return pa.Table.from_pylist(rows)
