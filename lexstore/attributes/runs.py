"""Judging a table of triples, and saving the decisions as a run."""

from collections import Counter

import pyarrow as pa

from lexstore.attributes.triples import TRIPLE
from lexstore.db.database import Database
from lexstore.db.queries import numbered
from lexstore.progress import warn
from lexstore.runs.batch import resumable_batch
from lexstore.runs.saved import NewRun, save_run
from lexstore.runs.system import System
from lexstore.tabular.reader import InputTable

UNKNOWN_WORDS_SHOWN = 8


def judge_and_save(
    db: Database,
    system: System,
    table: InputTable,
    scheduler: str | None,
    judged_in: Database | None = None,
    trained_items: int | None = None,
    **other_rows: pa.Table,
) -> tuple[int, pa.Table]:
    """The new run's id, and its decisions with their labels. `judged_in` is `db` by default."""
    items = numbered(table.fields.select(TRIPLE))
    with resumable_batch(judged_in or db, system, items, scheduler) as answers:
        columns = [*items.columns, *answers.columns[1:], table.fields["label"]]
        rows = pa.table(columns, [*items.column_names, *answers.column_names[1:], "label"])
        settings = system.settings(db)
        run = NewRun("discriminate", system.name, settings, table.name, len(table), trained_items)
        run_id = save_run(db, run, attribute_decisions=rows, **other_rows)
    unknown = rows["unknown_words"].combine_chunks()
    if counts := Counter(unknown.flatten().to_pylist()):
        triples = len(unknown.value_parent_indices().unique())
        shown = ", ".join(word for word, _ in counts.most_common(UNKNOWN_WORDS_SHOWN))
        warn(
            f"{system.name}: {triples:,} of {len(rows):,} triples have a word that the wordnet "
            f"or the space lacks. There are {len(counts):,} such words (see unknown_words), "
            f"most often: {shown}."
        )
    return run_id, rows
