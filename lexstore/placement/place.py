"""Placing one sense or a batch with any system."""

from dataclasses import dataclass, fields

import pyarrow as pa
import pyarrow.compute as pc

from lexstore.db.database import Database
from lexstore.db.queries import Queries, numbered
from lexstore.placement.items import OPTIONAL, as_items
from lexstore.placement.related_rows.suggestions import suggestions
from lexstore.progress import note
from lexstore.review.columns import BLANK_COLUMNS
from lexstore.runs.batch import resumable_batch, run_batch
from lexstore.runs.saved import NewRun, save_run
from lexstore.runs.system import System
from lexstore.tabular.reader import InputTable, with_texts

TASK = "place"
# Shown with the answers and not saved with them, as they can be derived again.
FROM_SYNSETS = ["synset", "synset_definition", "review_key"]
# Saved with the answers, and shown among the user's own columns.
DETAILS = ["synonyms", "domain", "example"]
DESCRIBED = """
    select
        item, sense_id, term, coalesce(asked.pos, answer.pos) as pos, asked.definition,
        rank::integer as rank, operation,
        case when operation = 'attach' then coalesce(answer.relation, 'hypernym') end as relation,
        verdict, synset_id, name as synset, synsets.definition as synset_definition,
        score, confidence, path, evidence, phrases,
        review_key(term, coalesce(asked.pos, answer.pos), asked.definition, synset_id, operation)
            as review_key
    from (select *{absent} from answers) as answer
    join asked using (item)
    left join synsets on id = synset_id
    order by item, rank
"""


@dataclass(frozen=True)
class Placement:
    """A candidate place for a sense. Without a synset, `evidence` says why there is none."""

    term: str
    pos: str | None
    rank: int
    operation: str | None
    verdict: str | None
    synset_id: str | None
    synset: str | None
    synset_definition: str | None
    score: float | None
    confidence: float | None
    path: str | None
    evidence: str
    phrases: list[str] | None
    relation: str | None


def place_one(
    db: Database, system: System, term: str, pos: str | None, definition: str | None
) -> list[Placement]:
    cells = {"sense_id": "1", "term": term, "pos": pos, "definition": definition}
    sense = pa.Table.from_pylist([cells], pa.schema(dict.fromkeys(cells, pa.string())))
    rows = described(db, sense, run_batch(db, system, as_items(sense)))
    names = [field.name for field in fields(Placement)]
    return [Placement(**row) for row in rows.select(names).to_pylist()]


def place_many(db: Database, system: System, senses: InputTable, scheduler: str | None) -> pa.Table:
    """Answer a batch and save it as a run."""
    with resumable_batch(db, system, as_items(senses.fields), scheduler) as answers:
        rows = described(db, senses.fields, answers)
        related = suggestions(db.read(), rows.filter(pc.field("rank") == 1))
        rows = _after_synset(rows, related.take(rows["item"]))
        own = senses.fields.take(rows["item"])
        rows = with_texts(rows, relation=pc.coalesce(own["relation"], rows["relation"]))
        saved = _after_synset(rows, own.select(DETAILS)).drop_columns(FROM_SYNSETS)
        saved = saved.append_column("is_pos_guessed", own["pos"].is_null())
        run = NewRun(TASK, system.name, system.settings(db), senses.name, len(senses))
        run_id = save_run(db, run, placements=saved)
    unplaced = rows["synset_id"].null_count
    note(f"Saved as run {run_id}: {len(senses) - unplaced:,} placed, {unplaced:,} unplaced.")
    rows = rows.add_column(0, "run_id", pa.repeat(pa.scalar(run_id, pa.int32()), len(rows)))
    blanks = pa.table(dict.fromkeys(BLANK_COLUMNS, pa.nulls(len(rows), pa.string())))
    return senses.with_extras(_after_synset(rows, blanks)).drop_columns("item")


def _after_synset(rows: pa.Table, added: pa.Table) -> pa.Table:
    """Put columns beside the synset's definition, which is what a reviewer reads last."""
    first = rows.column_names.index("synset_definition") + 1
    for position, name in enumerate(added.column_names, start=first):
        rows = rows.add_column(position, name, added[name])
    return rows


def described(db: Database, senses: pa.Table, answers: pa.Table) -> pa.Table:
    """The answers between the senses that they place and the synsets that they name."""
    absent = "".join(
        f", null::{kind} as {name}"
        for name, kind in OPTIONAL.items()
        if name not in answers.column_names
    )
    query = DESCRIBED.format(absent=absent)
    return Queries(db.read()).table(query, answers=answers, asked=numbered(senses))
