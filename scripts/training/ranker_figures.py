"""The ranker's accuracy and calibration on each labelled set, as a Markdown table."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexstore.placement.ranker.choice import choose
from lexstore.placement.ranker.examples import Example
from lexstore.placement.ranker.options import Numbers, Options
from lexstore.placement.scorer import TOP, score
from lexstore.store.database import Database
from lexstore.store.queries import Queries

CALIBRATION_BINS = 10
HEADINGS = [
    "Senses",
    "Count",
    "Wu & Palmer",
    "Exact",
    "Top five",
    "Operation",
    "Both",
    "Both, surest third",
    "Calibration error",
]


def print_figures(
    db: Database,
    sets: dict[str, list[Example]],
    evidence: pa.Table,
    options: Options,
    scores: Numbers,
) -> None:
    answers = choose(Queries(db.read()), evidence, options, scores, TOP)
    answers = answers.append_column("synset_id", evidence["synset_id"].take(answers["candidate"]))
    members = [(name, example) for name, examples in sets.items() for example in examples]
    gold = pa.Table.from_pylist(
        [
            {"item": item, "set": name, "pos": e.pos, "operation": e.operation}
            | {"synset_id": e.synset_ids[0]}
            for item, (name, e) in enumerate(members)
        ]
    )
    attach = pc.field("set").isin(["attach, new headword", "attach, known headword"])
    rows = {
        "attach": attach,
        "attach, nouns": attach & (pc.field("pos") == "n"),
        "attach, verbs": attach & (pc.field("pos") == "v"),
    } | {name: pc.field("set") == name for name in sets}
    print(f"| {' | '.join(HEADINGS)} |\n|---|{'--:|' * (len(HEADINGS) - 1)}")
    for name, chosen in rows.items():
        part = gold.filter(chosen)
        cells = " | ".join(f"{figure:.3f}" for figure in _figures(db, part, answers))
        print(f"| {name} | {len(part)} | {cells} |", flush=True)


def _figures(db: Database, gold: pa.Table, answers: pa.Table) -> list[float]:
    found = score(db, "ranker", gold, answers)
    first = answers.filter(pc.field("rank") == 1).join(
        gold, "item", join_type="inner", right_suffix="_gold"
    )
    first = first.sort_by([("confidence", "descending"), ("item", "ascending")])
    is_right = np.logical_and(
        *(pc.equal(first[name], first[f"{name}_gold"]) for name in ("synset_id", "operation"))
    )
    excess = first["confidence"].to_numpy() - is_right
    error = sum(abs(tenth.sum()) for tenth in np.array_split(excess, CALIBRATION_BINS)) / len(gold)
    surest = is_right[: len(gold) // 3].mean()
    task = [found.wu_palmer, found.exact, found.top_five, found.operation]
    return [*task, is_right.mean(), surest, error]
