"""`edit`: one decision about one concept that exists."""

from collections.abc import Callable, Sequence

import pyarrow as pa

from lexstore.db.database import Database
from lexstore.errors import LexstoreError
from lexstore.progress import note
from lexstore.review.accept import apply_decisions
from lexstore.review.decision import Decision, Place, RowKeys, Sense
from lexstore.tabular import values

CHANGES = "from changes where acceptance_id = {}"


def edit(
    db: Database,
    concept: str,
    parents: Sequence[str],
    label: str | None,
    definition: str | None,
    same_as: str | None,
    obsolete: bool,
) -> pa.Table:
    """Return the rows that the edit adds to the view `changes`."""
    if not (parents or same_as or obsolete) and label is None and definition is None:
        raise LexstoreError(
            "Say what to change: `parents=P`, `label=TEXT`, `definition=TEXT`, `same_as=OTHER` or "
            "`obsolete=True`."
        )
    if parents and (same_as or obsolete):
        raise LexstoreError("A merged or obsolete concept has no parent. Leave out `parents=`.")
    decision = Decision(
        number=0,
        source=f"Editing {concept}",
        line="",
        verdict="yes",
        sense=Sense(
            term=_checked("label", label, values.term) or "",
            definition=_checked("definition", definition, values.definition),
        ),
        place=_place(parents, same_as),
        keys=RowKeys(),
        existing=_checked("concept", concept, values.term),
        is_obsolete=obsolete,
    )
    number = apply_decisions(db, [decision], f"edit {concept}").acceptance_id
    if number is None:
        note(f"Nothing changed: {concept} is like that already.")
    else:
        note(f"Acceptance {number}: edited {concept}. `Store.undo({number})` takes it back.")
    return db.read().sql(CHANGES.format(number or 0)).to_arrow_table()


def _place(parents: Sequence[str], same_as: str | None) -> Place | None:
    if same_as is not None:
        return Place("merge", (values.tidy(same_as),), is_chosen=True, is_typed=True)
    if parents:
        cell = "; ".join(map(values.tidy, parents))
        return Place("attach", (cell,), is_chosen=True, is_typed=True)
    return None


def _checked(name: str, text: str | None, parse: Callable[[str], str]) -> str | None:
    if text is None:
        return None
    if not (tidied := values.tidy(text)):
        raise LexstoreError(f"The {name} is empty. Give one, or leave it out.")
    try:
        return parse(tidied)
    except ValueError as error:
        raise LexstoreError(f"The {name} {error}.") from None
