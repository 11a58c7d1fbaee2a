"""The decisions that the store keeps on the rows of a run: the app's, and a sheet's rejections."""

from collections.abc import Sequence

from duckdb import DuckDBPyConnection

from lexstore.db.queries import Queries
from lexstore.review.columns import parts_of
from lexstore.review.decision import Decision, Place, Sense
from lexstore.review.saved_answers import SAVED, Cells
from lexstore.review.sheets import row_keys
from lexstore.review.translations import from_json

# A row that is placed at another row waits until that one is accepted too.
READY = f"""
    with recursive decided as materialized (from review_decisions where run_id = {{run_id}}),
    ready (item) as (
        select item from decided where accept = 'yes' and target_item is null
        union
        select decided.item from decided join ready on target_item = ready.item
    )
    select decided.*, saved.pos as answer_pos, is_pos_guessed, synonyms, domain, example,
        translations, has_row_numbers
    from decided
    join ({SAVED} and rank = 1) as saved using (item)
    where accept = 'no' or item in (from ready)
    order by item
"""
UNSAVED_REJECTIONS = """
    select run_id::integer, item::integer from rejected
    except
    select run_id, item from review_decisions where accept = 'no'
"""
SAVE_REJECTIONS = f"""
    insert into review_steps (run_id, item, decided_at, accept, similar_items, similarities)
    select *, now() at time zone 'UTC', 'no', [], [] from ({UNSAVED_REJECTIONS})
"""


def decisions_of_run(connection: DuckDBPyConnection, run_id: int) -> list[Decision]:
    """Those that can be applied now. Each one's `number` is its row's item."""
    query = READY.format(run_id=int(run_id), run_ids=[int(run_id)])
    return [_decision(row) for row in Queries(connection).table(query).to_pylist()]


def has_unsaved_rejections(connection: DuckDBPyConnection, decisions: Sequence[Decision]) -> bool:
    rejected = _rejected_rows(decisions)
    return bool(
        rejected["item"] and Queries(connection).rows(UNSAVED_REJECTIONS, rejected=rejected)
    )


def save_rejections(connection: DuckDBPyConnection, decisions: Sequence[Decision]) -> None:
    """Keep a sheet's rejections, so that accepting the rest of its run leaves those rows out."""
    if (rejected := _rejected_rows(decisions))["item"]:
        Queries(connection).rows(SAVE_REJECTIONS, rejected=rejected)


def _rejected_rows(decisions: Sequence[Decision]) -> dict[str, list[str]]:
    rows = [d.keys for d in decisions if d.verdict == "no to all" and d.keys.item is not None]
    return {"run_id": [str(row.run_id) for row in rows], "item": [str(row.item) for row in rows]}


def _decision(row: Cells) -> Decision:
    sense = Sense(
        term=row["term"],
        pos=None if row["is_pos_guessed"] else row["answer_pos"],
        guessed_pos=row["answer_pos"] if row["is_pos_guessed"] else None,
        definition=row["definition"] or "",
        synonyms=dict.fromkeys(row["synonyms"], "exact") if row["synonyms"] else None,
        examples=parts_of(row["example"], "[|]") if row["example"] else None,
        domain=row["domain"],
        translations=from_json(row["translations"]),
    )
    # The app shows the part of speech of the synset that the person chose.
    if row["accept"] == "yes":
        sense = sense._replace(pos=row["pos"])
    return Decision(
        number=row["item"],
        source="",
        line=f"the row {row['term']}",
        verdict="yes" if row["accept"] == "yes" else "no to all",
        sense=sense,
        place=_place(row),
        keys=row_keys(row, row, has_ids=True),
        decided_at=row["decided_at"],
    )


def _place(row: Cells) -> Place | None:
    if row["same_as"]:
        return Place("merge", (row["same_as"],), is_chosen=True)
    if row["parent"]:
        return Place("attach", (row["parent"],), row["relation"], is_chosen=True)
    return None
