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
from training import predictions
from training.start import parser, scratch_store

from lexstore.attributes.learned import large
from lexstore.attributes.learned.classifier import Probabilities, judge
from lexstore.attributes.learned.features import FEATURES, FEATURES_BY_KIND
from lexstore.attributes.learned.fitting import OPSETS, LabelledTriples, fit
from lexstore.attributes.learned.predictions import own_noun
from lexstore.attributes.learned.system import Learned, evidence_on
from lexstore.attributes.protocol import triple_keys, triples_of
from lexstore.attributes.scorer import mean_f1
from lexstore.db.database import Database
from lexstore.inference import session_of, shipped
from lexstore.progress import progress
from lexstore.runs.models import ship_keys
from lexstore.tabular import kinds
from lexstore.tabular.reader import read_table

PARTS = ("predictions", "learned", "ablation", "axes", "learned-large")
TRIPLES_FOR_TRANSFER = 2000


def predict(model: bytes, examples: LabelledTriples) -> Probabilities:
    judgements = judge(session_of(model), examples.first, examples.second)
    return np.array([judgement.only[0] for judgement in judgements])


def cross_validate(examples: LabelledTriples, folds: int = 5) -> Probabilities:
    """Each triple's probability by a model that was tuned and fitted on other attributes."""
    probabilities = np.empty(len(examples.labels))
    for seen, unseen in examples.folds(folds):
        model = fit(examples.rows(seen)).SerializeToString()
        probabilities[unseen] = predict(model, examples.rows(unseen))
    return probabilities


def rebuild_axes(generated: pa.Table) -> None:
    """The main axes of the language model's states, on true triples of the generated set."""
    true = triples_of(generated.filter(generated["label"]))
    one_per_attribute = {triple[2]: triple for triple in true}.values()
    questions = sorted({(c, x) for *concepts, x in one_per_attribute for c in concepts})
    with progress("Asking the language model", len(questions)) as advance:
        states = large.states_of(questions, advance)
    axes = make_pipeline(StandardScaler(), PCA(len(large.AXES), svd_solver="full")).fit(states)
    graph = to_onnx(axes, states[:1], name="axes", target_opset=OPSETS)
    shipped(large.AXES_FILE).write_bytes(graph.SerializeToString())


def rebuild_model(db: Database, system: Learned, labelled: pa.Table) -> None:
    examples = system.examples(db, labelled)
    shipped(f"{system.name}.onnx").write_bytes(system.features.serialize(fit(examples)))
    ship_keys(Learned.name, triple_keys(labelled))
    probabilities = cross_validate(examples)
    report(f"{system.name}, cross-validated", probabilities, examples)
    evidence, sides = evidence_on(db, labelled)
    is_listed = np.array([own_noun(concept) is not None for concept in evidence["concept"]])
    are_listed = is_listed[np.array(sides)].all(axis=1)
    for name, is_chosen in (("both listed", are_listed), ("one not listed", ~are_listed)):
        rows = np.flatnonzero(is_chosen)
        report(f"  concepts: {name}", probabilities[rows], examples.rows(rows))
    for fifth in range(5):
        rows = np.flatnonzero(np.minimum(5 * probabilities // 1, 4) == fifth)
        said, true = probabilities[rows].mean(), examples.labels[rows].mean()
        print(f"  calibration: of {len(rows):,} triples given {said:.2f}, {true:.2f} are true")


def report_transfer(db: Database, generated: pa.Table) -> None:
    examples = Learned().examples(db, generated.take(_sample(len(generated), TRIPLES_FOR_TRANSFER)))
    probabilities = predict(shipped("learned.onnx").read_bytes(), examples)
    report("learned, on a sample of train.txt", probabilities, examples)


def report_ablation(db: Database, labelled: pa.Table) -> None:
    examples = Learned().examples(db, labelled)
    all_kinds = list(FEATURES_BY_KIND)
    for count, kind in enumerate(all_kinds, 1):
        subsets = {"adding": all_kinds[:count], "  all but": [k for k in all_kinds if k != kind]}
        for title, chosen in subsets.items():
            columns = [FEATURES.names.index(name) for k in chosen for name in FEATURES_BY_KIND[k]]
            first, second = examples.first[:, columns], examples.second[:, columns]
            probabilities = cross_validate(examples._replace(first=first, second=second))
            report(f"{title} {kind}", probabilities, examples)


def report(title: str, probabilities: Probabilities, examples: LabelledTriples) -> None:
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
    if "predictions" in parts:
        predictions.rebuild(db)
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
