"""Making a review sheet of a batch's answers."""

from collections import Counter

import pyarrow as pa

from lexstore.review.duplicates import near_duplicates
from lexstore.review.ledger import form_of
from lexstore.review.marks import row_reference
from lexstore.review.parents import parent_rows
from lexstore.review.wording import Sense, read_senses
from lexstore.store.database import Database

BLANK_COLUMNS = ("accept", "parent", "same_as")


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
    columns = dict.fromkeys(BLANK_COLUMNS, pa.nulls(len(answers), pa.string()))
    columns["suggested_parent"] = pointers(parent_rows(db.read(), senses, duplicates))
    columns["possible_duplicate"] = pointers(duplicates)
    first = answers.column_names.index("synset_definition") + 1
    for place, (name, column) in enumerate(columns.items(), start=first):
        answers = answers.add_column(place, name, column)
    return answers
