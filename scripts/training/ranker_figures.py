"""The ranker's accuracy and calibration on each labelled set, as a Markdown table."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexstore.db.database import Database
from lexstore.db.queries import Queries
from lexstore.placement.ranker.choice import choose
from lexstore.placement.ranker.examples import Example
from lexstore.placement.ranker.options import Numbers, Options
from lexstore.placement.scorer import TOP, judge, summarise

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
FIRST_ANSWERS = """
    select confidence, (gold_rank = 1 and operation_match) is true as is_right
    from given join judged using (item)
    where rank = 1
    order by confidence desc, item
"""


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
    judged = judge(db, gold, answers)
    found = summarise(db, "ranker", judged)
    first = Queries(db.read()).table(FIRST_ANSWERS, given=answers, judged=judged)
    is_right = first["is_right"].to_numpy()
    excess = first["confidence"].to_numpy() - is_right
    error = sum(abs(tenth.sum()) for tenth in np.array_split(excess, CALIBRATION_BINS)) / len(gold)
    surest = is_right[: len(gold) // 3].mean()
    task = [found.wu_palmer, found.exact, found.top_five, found.operation]
    return [*task, is_right.mean(), surest, error]
