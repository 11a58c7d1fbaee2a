"""Making a review sheet of a batch's answers."""

from collections import Counter

import pyarrow as pa

from lexstore.db.database import Database
from lexstore.progress import note
from lexstore.review.columns import BLANK_COLUMNS, HINT_COLUMNS, row_reference
from lexstore.review.duplicates import near_duplicates
from lexstore.review.ledger import form_of
from lexstore.review.parents import parent_rows
from lexstore.review.wording import Sense, read_senses


def with_review_columns(db: Database, answers: pa.Table) -> pa.Table:
    """Add the columns that a reviewer fills in, and two that point to other rows of the batch.

    The answers themselves stay as they are.
    """
    senses = read_senses(db.read(), answers)
    shared = Counter(form_of(sense.term) for sense in senses)

    def pointers(found: dict[int, Sense]) -> pa.Array:
        cells = {
            item: row_reference(to.term, to.sense_id) if shared[form_of(to.term)] > 1 else to.term
            for item, to in found.items()
        }
        return pa.array(list(map(cells.get, answers["item"].to_pylist())), pa.string())

    duplicates = near_duplicates(senses)
    parents = parent_rows(db.read(), senses, duplicates)
    if parents:
        note(f"Rows that may belong under another row (see suggested_parent): {len(parents):,}.")
    if duplicates:
        note(f"Rows that may repeat an earlier row (see possible_duplicate): {len(duplicates):,}.")
    columns = dict.fromkeys(BLANK_COLUMNS, pa.nulls(len(answers), pa.string()))
    columns.update(zip(HINT_COLUMNS, map(pointers, (parents, duplicates)), strict=True))
    first = answers.column_names.index("synset_definition") + 1
    for place, (name, column) in enumerate(columns.items(), start=first):
        answers = answers.add_column(place, name, column)
    return answers
