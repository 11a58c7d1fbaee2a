"""Scoring an overlap profile at each of several gloss sizes."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace

import pyarrow as pa

from lexstore.db.database import Database
from lexstore.db.queries import chunks_of
from lexstore.lexicon.profile import Profile
from lexstore.placement.duluth import Duluth
from lexstore.placement.evaluation import GoldSet, read_gold_set
from lexstore.placement.scorer import score
from lexstore.progress import note, progress
from lexstore.review.original import original_wordnet
from lexstore.runs.saved import NewRun, save_run
from lexstore.tabular.reader import Source

# The sizes of the Duluth paper's Table 2.
PAPER_GLOSS_SIZES = (1, 5, 9, 10, 20, 30, 40, 50, 100)


@dataclass(frozen=True)
class SweepPoint:
    gloss_size: int
    tokens: int
    wu_palmer: float
    lemma_match: float
    recall: float
    f1: float


def sweep(
    db: Database,
    profile: Profile,
    sizes: Sequence[int],
    source: Source,
    key: Source | None,
    columns: Mapping[str, str] | None,
) -> list[SweepPoint]:
    """Score each size on the wordnet as it was ingested, and save the points as one run."""
    sizes, points = list(dict.fromkeys(sizes or PAPER_GLOSS_SIZES)), []
    with original_wordnet(db) as original, progress("Gloss sizes", len(sizes)) as advance:
        gold_set = read_gold_set(original, source, key, columns)
        for size in sizes:
            points.append(score_gloss_size(original, profile, size, gold_set))
            advance(1)
    settings = Duluth(profile).settings(db)
    run = NewRun("sweep", profile.name, settings, gold_set.name, len(gold_set.gold))
    run_id = save_run(db, run, sweep_points=pa.Table.from_pylist(list(map(asdict, points))))
    note(f"Saved as run {run_id}.")
    return points


def score_gloss_size(db: Database, profile: Profile, size: int, gold_set: GoldSet) -> SweepPoint:
    """Score a profile cut to `size`, on postings that are thrown away afterwards."""
    system = Duluth(replace(profile, gloss_size=size))
    with db.connect() as connection:
        connection.execute(f"""
            create temp table swept as
            with settings as materialized ({system.profile.as_query()})
            from postings_under('settings')
        """)
        ((tokens,),) = connection.execute("select sum(len(gloss_ids)) from swept").fetchall()
        answers = pa.concat_tables(
            system.answer_from(connection, chunk, "swept")
            for chunk in chunks_of(gold_set.items, system.chunk_size)
        )
    found = score(db, system.name, gold_set.gold, answers)
    return SweepPoint(size, tokens, found.wu_palmer, found.lemma_match, found.recall, found.f1)
