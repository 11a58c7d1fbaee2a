"""Rebuild what ships with `learned` and `learned-large`, and print their figures."""

from contextlib import closing
from pathlib import Path

import numpy as np
import pyarrow as pa
from skl2onnx import to_onnx
from sklearn.decomposition import PCA
from sklearn.metrics import log_loss
from sklearn.model_selection import StratifiedGroupKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from training import predictions
from training.start import parser, scratch_store, ship_keys

from lexstore.attributes.learned import large
from lexstore.attributes.learned.features import FEATURES, FEATURES_BY_KIND, Matrix
from lexstore.attributes.learned.predictions import own_noun
from lexstore.attributes.learned.system import Learned, Probabilities, probabilities
from lexstore.attributes.learned.training import OPSETS, Labels, Words, examples, fit
from lexstore.attributes.meaning_space.training import mean_f1
from lexstore.attributes.triples import triple_keys, triples_of
from lexstore.db.database import Database
from lexstore.inference import session_of, shipped
from lexstore.progress import progress
from lexstore.tabular import kinds
from lexstore.tabular.reader import read_table

PARTS = ("predictions", "learned", "ablation", "axes", "learned-large")
TRIPLES_FOR_TRANSFER = 2000


def predict(model: bytes, features: Matrix) -> Probabilities:
    only, _ = probabilities(session_of(model), features.reshape(2 * len(features), -1))
    return only[::2]


def cross_validate(features: Matrix, labels: Labels, attributes: Words) -> Probabilities:
    """Each triple's probability by a model that was tuned and fitted on other attributes."""
    chances = np.empty(len(labels))
    for seen, unseen in StratifiedGroupKFold(5).split(features, labels, attributes):
        model = fit(features[seen], labels[seen], attributes[seen]).SerializeToString()
        chances[unseen] = predict(model, features[unseen])
    return chances


def rebuild_axes(generated: pa.Table) -> None:
    """The main axes of the language model's states, on true triples of the generated set."""
    true = triples_of(generated.filter(generated["label"]))
    one_per_attribute = {triple[2]: triple for triple in true}.values()
    questions = sorted({(c, x) for *concepts, x in one_per_attribute for c in concepts})
    with progress("Asking the language model", len(questions)) as advance:
        states = large.states_of(questions, advance)
    axes = make_pipeline(StandardScaler(), PCA(len(large.AXES), svd_solver="full")).fit(states)
    graph = to_onnx(axes, states[:1], name="axes", target_opset=OPSETS)
    large.AXES_FILE.write_bytes(graph.SerializeToString())


def rebuild_model(db: Database, system: Learned, labelled: pa.Table) -> None:
    features, labels, attributes = examples(db, system, labelled)
    model = system.features.serialize(fit(features, labels, attributes))
    shipped(f"{system.name}.onnx").write_bytes(model)
    ship_keys(Learned.name, triple_keys(labelled))
    chances = cross_validate(features, labels, attributes)
    report(f"{system.name}, cross-validated", chances, labels)
    is_listed = [bool(own_noun(row["concept"])) for row in Learned().evidence(db, labelled)]
    are_listed = np.reshape(is_listed, (-1, 2)).all(axis=1)
    for name, chosen in (("both listed", are_listed), ("one not listed", ~are_listed)):
        report(f"  concepts: {name}", chances[chosen], labels[chosen])
    for fifth in range(5):
        rows = np.flatnonzero(np.minimum(5 * chances // 1, 4) == fifth)
        said, true = chances[rows].mean(), labels[rows].mean()
        print(f"  calibration: of {len(rows):,} triples given {said:.2f}, {true:.2f} are true")


def report_transfer(db: Database, generated: pa.Table) -> None:
    sample = np.random.default_rng(0).permutation(len(generated))[:TRIPLES_FOR_TRANSFER]
    features, labels, _ = examples(db, Learned(), generated.take(sample))
    chances = predict(shipped("learned.onnx").read_bytes(), features)
    report("learned, on a sample of train.txt", chances, labels)


def report_ablation(db: Database, labelled: pa.Table) -> None:
    features, labels, attributes = examples(db, Learned(), labelled)
    all_kinds = list(FEATURES_BY_KIND)
    for count, kind in enumerate(all_kinds, 1):
        subsets = {"adding": all_kinds[:count], "  all but": [k for k in all_kinds if k != kind]}
        for title, chosen in subsets.items():
            names = [name for each in chosen for name in FEATURES_BY_KIND[each]]
            columns = np.isin(2 * FEATURES.names, names)
            chances = cross_validate(features[:, columns], labels, attributes)
            report(f"{title} {kind}", chances, labels)


def report(title: str, chances: Probabilities, labels: Labels) -> None:
    score, loss = mean_f1(chances > 0.5, labels), log_loss(labels, chances.clip(0.001, 0.999))
    figures = f"mean F1 {score:.3f}, log loss {loss:.3f}, {len(chances):,} triples"
    print(f"{title}: {figures}", flush=True)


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
