"""Judging a table of triples, and saving the decisions as a run."""

from collections import Counter

import pyarrow as pa

from lexstore.attributes.protocol import TRIPLE
from lexstore.db.database import Database
from lexstore.db.queries import numbered
from lexstore.progress import warn
from lexstore.runs.batch import resumable_batch
from lexstore.runs.saved import NewRun, save_run
from lexstore.runs.system import System
from lexstore.tabular.reader import InputTable

TASK = "discriminate"
UNKNOWN_WORDS_SHOWN = 8


def judge_and_save(
    db: Database,
    system: System,
    table: InputTable,
    scheduler: str | None = None,
    categories: pa.Table | None = None,
    judged_in: Database | None = None,
    trained_items: int | None = None,
) -> tuple[int, pa.Table]:
    """The new run's id, and its decisions with their labels. `judged_in` is `db` by default."""
    triples = numbered(table.fields)
    items = triples.select(["item", *TRIPLE])
    with resumable_batch(judged_in or db, system, items, scheduler) as answers:
        columns = [*items.columns, *answers.columns[1:], triples["label"]]
        rows = pa.table(columns, [*items.column_names, *answers.column_names[1:], "label"])
        saved = {"attribute_decisions": rows}
        if categories is not None:
            saved["attribute_categories"] = categories
        run = NewRun(TASK, system.name, system.settings(db), table.name, len(table), trained_items)
        run_id = save_run(db, run, **saved)
    _report_unknown_words(system, rows["unknown_words"])
    return run_id, rows


def _report_unknown_words(system: System, unknown: pa.ChunkedArray) -> None:
    words = unknown.combine_chunks()
    counts = Counter(words.flatten().to_pylist())
    if counts:
        triples = len(words.value_parent_indices().unique())
        shown = ", ".join(word for word, _ in counts.most_common(UNKNOWN_WORDS_SHOWN))
        warn(
            f"{system.name}: {triples:,} of {len(unknown):,} triples have a word that the wordnet "
            f"or the space lacks. There are {len(counts):,} such words (see unknown_words), "
            f"most often: {shown}."
        )
