"""Rebuild what ships with `learned` and `learned-large`, and print their figures."""

from contextlib import closing
from pathlib import Path

import numpy as np
import pyarrow as pa
from skl2onnx import to_onnx
from sklearn.decomposition import PCA
from sklearn.metrics import log_loss
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from training import feature_norms
from training.start import parser, scratch_store

from lexstore.attributes.learned import large, norms
from lexstore.attributes.learned.classifier import Probabilities, judge
from lexstore.attributes.learned.evidence import FEATURES
from lexstore.attributes.learned.fitting import OPSETS, Examples, cross_validate, fit
from lexstore.attributes.learned.system import Learned, weigh
from lexstore.attributes.protocol import triple_keys, triples_of
from lexstore.attributes.scorer import mean_f1
from lexstore.db.database import Database
from lexstore.inference import shipped
from lexstore.progress import progress
from lexstore.runs.models import ship_keys
from lexstore.tabular import kinds
from lexstore.tabular.reader import read_table

PARTS = ("norms", "learned", "ablation", "axes", "learned-large")
AXES = 16
TRIPLES_FOR_TRANSFER = 2000


def rebuild_axes(generated: pa.Table) -> None:
    """The main axes of the language model's states, on true triples of the generated set."""
    true = triples_of(generated.filter(generated["label"]))
    one_per_attribute = {triple[2]: triple for triple in true}.values()
    questions = sorted({(c, x) for *concepts, x in one_per_attribute for c in concepts})
    with progress("Asking the language model", len(questions)) as advance:
        states = large.states_of(questions, advance)
    axes = make_pipeline(StandardScaler(), PCA(AXES, svd_solver="full")).fit(states)
    graph = to_onnx(axes, states[:1], name="axes", target_opset=OPSETS)
    shipped(large.AXES_FILE).write_bytes(graph.SerializeToString())


def rebuild_model(db: Database, system: Learned, labelled: pa.Table) -> None:
    examples = system.examples(db, labelled)
    shipped(f"{system.name}.onnx").write_bytes(fit(examples))
    ship_keys(Learned.name, triple_keys(labelled))
    probabilities = cross_validate(examples)
    report(f"{system.name}, cross-validated", probabilities, examples)
    evidence, firsts, seconds = weigh(db, labelled)
    is_listed = np.array([norms.own_noun(each.concept) is not None for each in evidence])
    are_listed = is_listed[firsts] & is_listed[seconds]
    for name, is_chosen in (("both in the norms", are_listed), ("one outside them", ~are_listed)):
        rows = np.flatnonzero(is_chosen)
        report(f"  concepts: {name}", probabilities[rows], examples.rows(rows))
    for fifth in range(5):
        rows = np.flatnonzero(np.minimum(5 * probabilities // 1, 4) == fifth)
        said, true = probabilities[rows].mean(), examples.labels[rows].mean()
        print(f"  calibration: of {len(rows):,} triples given {said:.2f}, {true:.2f} are true")


def report_transfer(db: Database, generated: pa.Table) -> None:
    examples = Learned().examples(db, generated.take(_sample(len(generated), TRIPLES_FOR_TRANSFER)))
    judgements = judge(shipped("learned.onnx").read_bytes(), examples.first, examples.second)
    probabilities = np.array([judgement.only_first for judgement in judgements])
    report("learned, on a sample of train.txt", probabilities, examples)


def report_ablation(db: Database, labelled: pa.Table) -> None:
    examples = Learned().examples(db, labelled)
    kind_of = [kind for kind, names in FEATURES.items() for _ in names]
    in_order = list(FEATURES)
    for count, kind in enumerate(in_order, 1):
        so_far = examples.columns([each in in_order[:count] for each in kind_of])
        report(f"adding {kind}", cross_validate(so_far), examples)
        others = examples.columns([each != kind for each in kind_of])
        report(f"  all but {kind}", cross_validate(others), examples)


def report(title: str, probabilities: Probabilities, examples: Examples) -> None:
    score = mean_f1(probabilities > 0.5, examples.labels)
    loss = log_loss(examples.labels, probabilities.clip(0.001, 0.999))
    print(
        f"{title}: mean F1 {score:.3f}, log loss {loss:.3f}, {len(probabilities):,} triples",
        flush=True,
    )


def _sample(rows: int, count: int) -> list[int]:
    return list(np.random.default_rng(0).permutation(rows)[:count])


def main(data: Path, db: Database, parts: list[str]) -> None:
    generated, labelled = (
        read_table(data / "attributes" / name, kinds.LABELLED_TRIPLES).fields
        for name in ("train.txt", "validation.txt")
    )
    Learned().prepare(db)
    if "norms" in parts:
        feature_norms.rebuild(db)
    if "learned" in parts:
        rebuild_model(db, Learned(), labelled)
        report_transfer(db, generated)
    if "ablation" in parts:
        report_ablation(db, labelled)
    if "axes" in parts:
        rebuild_axes(generated)
    if "learned-large" in parts:
        rebuild_model(db, large.LearnedLarge(), labelled)


if __name__ == "__main__":
    options = parser(__doc__)
    options.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    arguments = options.parse_args()
    with scratch_store(arguments.store) as store, closing(Database(store.path)) as db:
        main(arguments.data, db, arguments.only)
