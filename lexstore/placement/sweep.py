"""Scoring an overlap profile at each of several gloss sizes."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace

import pyarrow as pa

from lexstore.db.database import Database
from lexstore.db.queries import Queries, chunks_of
from lexstore.lexicon.profile import Profile
from lexstore.placement.duluth import Duluth
from lexstore.placement.evaluation import figures, judgements
from lexstore.placement.gold import read_gold_set
from lexstore.placement.items import as_items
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
        name, senses = read_gold_set(original, source, key, columns)
        for size in sizes:
            points.append(_score_size(original, profile, size, senses))
            advance(1)
    run = NewRun("sweep", profile.name, Duluth(profile).settings(db), name, len(senses))
    run_id = save_run(db, run, sweep_points=pa.Table.from_pylist(list(map(asdict, points))))
    note(f"Saved as run {run_id}.")
    return points


def _score_size(db: Database, profile: Profile, size: int, senses: pa.Table) -> SweepPoint:
    """Score a profile cut to `size`, on postings that are thrown away afterwards."""
    system = Duluth(replace(profile, gloss_size=size))
    settings = f"with settings as materialized ({system.profile.as_query()})"
    with Queries(db.read()).keep(swept=f"{settings} from postings_under('settings')") as queries:
        (tokens,) = queries.column("select sum(len(gloss_ids)) from swept")
        chunks = chunks_of(as_items(senses), system.chunk_size)
        answers = pa.concat_tables(system.answer(db, chunk, "swept") for chunk in chunks)
    found = figures(db, system.name, judgements(db, senses, answers), run_id=None)
    return SweepPoint(size, tokens, found.wu_palmer, found.lemma_match, found.recall, found.f1)
