"""Rebuild the model that ranks the attributes of `contrast`, and print its figures.

Task 10's true triples give attributes that people named to tell a concept from another. The model
learns to pick those out from among the concept's candidate attributes.
"""

from collections import defaultdict
from contextlib import closing
from pathlib import Path

import numpy as np
from skl2onnx import to_onnx
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from training.start import parser, scratch_store

from lexstore.attributes.contrast.candidates import find_candidates
from lexstore.attributes.contrast.comparison import PROMINENCE
from lexstore.attributes.learned.evidence import Pair, gather
from lexstore.attributes.learned.features import matrix
from lexstore.attributes.learned.system import Learned
from lexstore.attributes.learned.word_forms import WordForms
from lexstore.attributes.triples import triples_of
from lexstore.db.database import Database
from lexstore.db.queries import Queries
from lexstore.inference import shipped
from lexstore.lexicon.sense_choice import weigh_senses
from lexstore.tabular import kinds
from lexstore.tabular.reader import read_table

TOP = 6


def named_attributes(data: Path) -> dict[str, set[str]]:
    named = defaultdict(set)
    for name in ("train.txt", "validation.txt"):
        triples = read_table(data / "attributes" / name, kinds.LABELLED_TRIPLES).fields
        for concept, _, attribute in triples_of(triples.filter(triples["label"])):
            named[concept].add(attribute)
    return named


def labelled_pairs(db: Database, named: dict[str, set[str]]) -> dict[Pair, bool]:
    """Whether people named each candidate, for the concepts that have one which they did."""
    words = [word.as_noun() for _, word in sorted(weigh_senses(db, named).items()) if word.senses]
    _, candidates, _ = find_candidates(db, words)
    forms = WordForms(Queries(db.read()), set().union(*named.values()))
    spellings = {
        concept: {
            form for each in attributes for term in forms.terms[each].values() for form in term
        }
        for concept, attributes in named.items()
    }
    labels = {(c, x): x.text in spellings[c.typed] for c, x, _, _ in candidates}
    concepts = {concept for (concept, _), is_named in labels.items() if is_named}
    return {pair: is_named for pair, is_named in labels.items() if pair[0] in concepts}


def main(data: Path, db: Database) -> None:
    Learned().prepare(db)
    pairs = labelled_pairs(db, named_attributes(data))
    evidence = gather(db, list(pairs))
    features, labels = matrix(PROMINENCE, evidence), np.array(list(pairs.values()), int)
    concepts = np.array([concept.typed for concept, _ in pairs])
    model = make_pipeline(StandardScaler(), LogisticRegression(class_weight="balanced"))
    held_out = cross_val_predict(
        model, features, labels, groups=concepts, cv=GroupKFold(), method="predict_proba"
    )
    print(f"{len(set(concepts))} concepts, {len(labels):,} candidates, {labels.sum():,} named")
    rankings = {
        "the model, on other concepts than it was fitted on": held_out[:, 1],
        "the language model alone": np.array([row["level_highest"] for row in evidence], float),
        "chance": np.random.default_rng(0).random(len(labels)),
    }
    for title, scores in rankings.items():
        rows = (np.flatnonzero(concepts == concept) for concept in set(concepts))
        found = sum(labels[each[np.argsort(-scores[each])[:TOP]]].sum() for each in rows)
        print(f"Share of those in the first {TOP} by {title}: {found / labels.sum():.3f}")
    model.fit(features, labels)
    graph = to_onnx(model, features[:1], name="contrast", options={"zipmap": False})
    shipped("contrast.onnx").write_bytes(PROMINENCE.serialize(graph))


if __name__ == "__main__":
    arguments = parser(__doc__).parse_args()
    with scratch_store(arguments.store) as store, closing(Database(store.path)) as db:
        main(arguments.data, db)
