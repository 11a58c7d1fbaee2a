"""Scoring systems, answer files and gloss sizes as Task 14 does, on senses whose place is known.

Answers are made and judged on the wordnet as it was ingested, and saved as runs in the store.
"""

import os
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace

import pyarrow as pa

from lexstore.db.database import Database
from lexstore.db.queries import Queries, chunks_of, numbered
from lexstore.errors import LexstoreError
from lexstore.lexicon.profile import Profile
from lexstore.placement.duluth import Duluth
from lexstore.placement.gold import GoldSet, read_answers
from lexstore.placement.hidden_leaves import hide_leaves
from lexstore.placement.items import OPTIONAL, as_items, item_keys, with_missing
from lexstore.placement.place import FROM_SYNSETS, TASK, described
from lexstore.placement.reviewed_senses import read_labelled
from lexstore.progress import note, progress
from lexstore.review.original import original_wordnet
from lexstore.runs.batch import run_batch
from lexstore.runs.saved import NewRun, save_run
from lexstore.runs.system import System, note_training_items
from lexstore.tabular.reader import Source

TOP = 5
# The sizes of the Duluth paper's Table 2.
PAPER_GLOSS_SIZES = (1, 5, 9, 10, 20, 30, 40, 50, 100)
# Of several right synsets, the first answer is compared with itself if it is one of them, and else
# with the first. So its score does not depend on the answers after it.
# Task 14's keys have no instances, so an instance counts as an attachment unless the key has some.
JUDGEMENTS = """
    with best_ranks as (
        select item, min(rank) as rank, arg_min(synset_id, rank) as best_id
        from (select item, unnest(synset_ids) as synset_id from gold)
        join given using (item, synset_id)
        group by item
    ),
    chosen_gold as (
        select
            item, if(rank = 1, best_id, synset_ids[1]) as gold_id, synset_ids as gold_ids,
            operation as gold_operation, rank
        from gold
        left join best_ranks using (item)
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
    judged as materialized (from chosen_gold left join first_answers using (item))
    select
        item, gold_id, gold_ids, gold_operation, rank as gold_rank, wu_palmer, lemma_match,
        if(synset_id is null, null, operation = gold_operation) as operation_match
    from judged
    left join task14_scores('judged') using (item)
    order by item
"""
ACCEPTED_GOLDS = """
    select name from synsets
    where origin = 'accepted' and id in (select unnest(synset_ids) from gold)
"""
FIGURES = """
    select
        count(*) as items,
        unnest(placement_figures(wu_palmer, lemma_match, gold_rank, operation_match))
    from judged
"""


@dataclass(frozen=True)
class PlacementScore:
    """`wu_palmer` and `lemma_match` are means over the answered items, as in the task.

    `exact` (a right synset first), `top_five`, `operation` and `both` (exact, and with the right
    operation) are shares of all items. `run_id` is the run that the answers were saved as.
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


@dataclass(frozen=True)
class SweepPoint:
    gloss_size: int
    tokens: int
    wu_palmer: float
    lemma_match: float
    recall: float
    f1: float


def evaluate_systems(
    db: Database,
    systems: Sequence[System],
    source: Source | None,
    key: Source | None,
    columns: Mapping[str, str] | None,
    scheduler: str | None,
    seed: int,
) -> list[PlacementScore]:
    """Score each system. With no `source`, test on leaves of the store, sampled with `seed`."""
    scores = []
    with original_wordnet(db, systems, to_change=source is None) as original:
        if source is None:
            name, senses = "hidden leaves", hide_leaves(original, seed)
        else:
            name, senses = _read_gold(db, source, key, columns)
        items = as_items(senses)
        for system in systems:
            trained = note_training_items(original, system, item_keys(items), "senses")
            answers = run_batch(original, system, items, scheduler)
            rows = described(original, senses, answers).drop_columns(FROM_SYNSETS)
            run = NewRun(TASK, system.name, system.settings(db), name, len(senses), trained)
            scores.append(_save(db, run, _judgements(original, senses, answers), placements=rows))
    return scores


def evaluate_answer_file(
    db: Database, answers: Source, key: Source, senses: Source | None
) -> PlacementScore:
    """The run has judgements and no placements, since neither file holds the senses."""
    with original_wordnet(db) as original:
        gold, name, given = read_answers(original, answers, key)
        judged = _judgements(original, gold.senses, given)
    source = os.fspath(senses) if isinstance(senses, str | os.PathLike) else gold.name
    return _save(db, NewRun(TASK, name, {"file": name}, source, len(judged)), judged)


def evaluate_gloss_sizes(
    db: Database,
    profile: Profile,
    sizes: Sequence[int],
    source: Source,
    key: Source | None,
    columns: Mapping[str, str] | None,
) -> list[SweepPoint]:
    """Score an overlap profile at each size, and save the points as one run."""
    sizes, points = list(dict.fromkeys(sizes or PAPER_GLOSS_SIZES)), []
    with original_wordnet(db) as original, progress("Gloss sizes", len(sizes)) as advance:
        name, senses = _read_gold(db, source, key, columns)
        for size in sizes:
            points.append(_score_size(original, profile, size, senses))
            advance(1)
    run = NewRun("sweep", profile.name, Duluth(profile).settings(db), name, len(senses))
    run_id = save_run(db, run, sweep_points=pa.Table.from_pylist(list(map(asdict, points))))
    note(f"Saved as run {run_id}.")
    return points


def _read_gold(
    db: Database, source: Source, key: Source | None, columns: Mapping[str, str] | None
) -> GoldSet:
    gold = read_labelled(db, source, key, columns)
    if not len(gold.senses):
        raise LexstoreError(
            f"{gold.name} has no marked or corrected row to score. Write yes in the column accept, "
            "or the right place in parent or same_as."
        )
    if accepted := Queries(db.read()).column(ACCEPTED_GOLDS, gold=gold.senses):
        raise LexstoreError(
            f"{gold.name}: {accepted[0]} is an accepted synset, and an evaluation uses the wordnet "
            "without those. Remove the rows that name it."
        )
    return gold


def _score_size(db: Database, profile: Profile, size: int, senses: pa.Table) -> SweepPoint:
    """Score a profile cut to `size`, on postings that are thrown away afterwards."""
    system = Duluth(replace(profile, gloss_size=size))
    settings = f"with settings as materialized ({system.profile.as_query()})"
    with Queries(db.read()).keep(swept=f"{settings} from postings_under('settings')") as queries:
        (tokens,) = queries.column("select coalesce(sum(len(gloss_ids)), 0) from swept")
        chunks = chunks_of(as_items(senses), system.chunk_size)
        answers = pa.concat_tables(system.answer(db, chunk, "swept") for chunk in chunks)
    found = _figures(db, system.name, _judgements(db, senses, answers))
    return SweepPoint(size, tokens, found.wu_palmer, found.lemma_match, found.recall, found.f1)


def _judgements(db: Database, gold: pa.Table, answers: pa.Table) -> pa.Table:
    """Rows for placement_judgements. `gold` has the senses of a GoldSet."""
    places = numbered(gold.select(["synset_ids", "operation"]))
    return Queries(db.read()).table(JUDGEMENTS, gold=places, given=with_missing(answers, OPTIONAL))


def _figures(db: Database, system: str, judged: pa.Table) -> PlacementScore:
    (row,) = Queries(db.read()).table(FIGURES, judged=judged).to_pylist()
    return PlacementScore(system, **row)


def _save(db: Database, run: NewRun, judged: pa.Table, **more_rows: pa.Table) -> PlacementScore:
    run_id = save_run(db, run, placement_judgements=judged, **more_rows)
    return replace(_figures(db, run.system, judged), run_id=run_id)
