"""Scoring placements against a key, as Task 14 does."""

import re
from dataclasses import dataclass

import pyarrow as pa

from lexstore.db.database import Database
from lexstore.db.queries import Queries
from lexstore.lexicon.lookup import foreign_id_reason
from lexstore.lexicon.snapshot import snapshot_of
from lexstore.progress import warn
from lexstore.tabular.reader import InputTable

TOP = 5
# Of several right synsets, the answers are judged against the one that they rank highest. Task 14's
# keys have no instances, so an instance counts as an attachment unless the key has some.
JUDGEMENTS = """
    with closest_gold as (
        select distinct on (item) item, synset_id as gold_id, operation as gold_operation, rank
        from (
            select item, operation, unnest(synset_ids) as synset_id,
                generate_subscripts(synset_ids, 1) as place
            from gold
        )
        left join (select item, synset_id, rank from given) using (item, synset_id)
        order by item, rank nulls last, place
    ),
    first_answers as (
        select item, synset_id, case
            when operation = 'merge' then 'merge'
            when not exists (from gold where gold.operation = 'instance') then 'attach'
            when relation = 'instance_hypernym' then 'instance'
            else operation
        end as operation
        from given
        where rank = 1
    ),
    judged as materialized (from closest_gold left join first_answers using (item))
    select
        item, gold_id, gold_operation, rank as gold_rank, wu_palmer, lemma_match,
        if(synset_id is null, null, operation = gold_operation) as operation_match
    from judged
    left join task14_scores('judged') using (item)
    order by item
"""
FIGURES = """
    select
        placement_figures(wu_palmer, lemma_match, gold_rank, operation_match),
        count(*) filter (gold_rank = 1 and operation_match) / count(*)
    from judged
"""


@dataclass(frozen=True)
class PlacementScore:
    """`wu_palmer` and `lemma_match` are means over the answered items, as in the task.

    `exact` (a right synset first), `top_five`, `operation` and `both` (exact, and with the right
    operation) are shares of all items.
    `run_id` is the run that the answers were saved as, if they were.
    """

    system: str
    items: int
    wu_palmer: float
    lemma_match: float
    recall: float
    f1: float
    exact: float
    top_five: float
    operation: float
    both: float
    run_id: int | None = None


def resolve_synsets(db: Database, table: InputTable) -> pa.Array:
    """The ids of the synsets that each row of a key names. A cell may list several."""
    cells = [cell or "" for cell in table.fields["synset"].to_pylist()]
    words = list({word for cell in cells for word in (cell, *_listed(cell))})
    query = "select word, synset_id from resolve_ids('named') where synset_id is not null"
    id_of = dict(Queries(db.read()).rows(query, named={"word": words}))
    ids = []
    for row, cell in enumerate(cells):
        names = [cell] if cell in id_of else _listed(cell)
        for name in names:
            # An ontology's terms may lie under those of another, which its file only mentions.
            if name not in id_of and ":" in name and snapshot_of(db).is_taxonomy:
                warn(f"{table.where(row)}: {name} is not in this taxonomy, and counts as missed.")
                id_of[name] = name
            if name not in id_of:
                raise table.error(
                    row,
                    foreign_id_reason(db.read(), name)
                    or f"{name} is no synset of this store. Write its name or its id, as "
                    "`Store.lookup()` shows them.",
                )
        ids.append([id_of[name] for name in names] or [None])
    return pa.array(ids, pa.list_(pa.string()))


def _listed(cell: str) -> list[str]:
    """Spaces may separate ids, but a taxonomy's labels have spaces of their own."""
    words = re.findall(r"[^\s;|]+", cell)
    if all(re.search(r"[\d:]", word) for word in words):
        return words
    return [name.strip() for name in re.split("[;|]", cell) if name.strip()]


def judge(db: Database, gold: pa.Table, answers: pa.Table) -> pa.Table:
    """Rows for placement_judgements. `gold` has the columns item, synset_ids and operation."""
    if "relation" not in answers.column_names:
        answers = answers.append_column("relation", pa.nulls(len(answers), pa.string()))
    given = answers.select(["item", "rank", "synset_id", "operation", "relation"])
    return Queries(db.read()).table(JUDGEMENTS, gold=gold, given=given)


def summarise(db: Database, system: str, judgements: pa.Table) -> PlacementScore:
    ((figures, both),) = Queries(db.read()).rows(FIGURES, judged=judgements)
    return PlacementScore(system, len(judgements), **figures, both=both)


def score(db: Database, system: str, gold: pa.Table, answers: pa.Table) -> PlacementScore:
    return summarise(db, system, judge(db, gold, answers))
