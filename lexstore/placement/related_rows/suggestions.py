"""For each row of a batch, the other rows that are likeliest to be its parent and its duplicate."""

from collections import Counter

import numpy as np
import pyarrow as pa

from lexstore.db.database import Database
from lexstore.history.change import form_of
from lexstore.inference import shipped
from lexstore.placement.related_rows.features import FEATURES, candidate_pairs, feature_matrix
from lexstore.progress import note
from lexstore.review.columns import row_reference
from lexstore.review.forest import Forest

MODEL = "related-rows.onnx"
# The model's classes, after 0 for rows that are unrelated.
PARENT, DUPLICATE = 1, 2
RELATIONS = {PARENT: "suggested_parent", DUPLICATE: "possible_duplicate"}
LEAST_CONFIDENCE = 0.2


def suggestions(db: Database, answers: pa.Table) -> dict[str, pa.Array]:
    """Each relation's column and its confidence, by item. `answers` has one row for each item."""
    terms, ids = answers["term"].to_pylist(), answers["sense_id"].to_pylist()
    rows_with_term = Counter(map(form_of, terms))
    columns = {}
    for column, links in _likely_links(db, answers).items():
        names: list[str | None] = [None] * len(answers)
        confidences: list[float | None] = [None] * len(answers)
        forest = Forest()
        # Each row takes its most confident link that creates no cycle.
        for confidence, item, other in sorted(links, key=lambda link: -link[0]):
            if forest.attach(item, other):
                is_shared = rows_with_term[form_of(terms[other])] > 1
                names[item] = row_reference(terms[other], ids[other]) if is_shared else terms[other]
                confidences[item] = round(confidence, 3)
        columns[column] = pa.array(names, pa.string())
        columns[f"{column}_confidence"] = pa.array(confidences, pa.float64())
        if count := len(names) - names.count(None):
            note(f"Rows that name another row in {column}: {count:,}.")
    return columns


def _likely_links(db: Database, answers: pa.Table) -> dict[str, list[tuple[float, int, int]]]:
    """For each relation: a confidence, an item, and the other item."""
    model = FEATURES.load(shipped(MODEL))
    is_merged = answers["operation"].to_numpy() == "merge"
    in_wordnet = is_merged * answers["confidence"].fill_null(0.5).to_numpy()
    repeats = np.zeros(len(answers))
    links: dict[str, list[tuple[float, int, int]]] = {column: [] for column in RELATIONS.values()}
    for pairs in filter(len, candidate_pairs(db, answers)):
        items, others = pairs["item"].to_numpy(), pairs["other"].to_numpy()
        (chances,) = model.run(["probabilities"], {"X": feature_matrix(pairs)})
        # A sense that the wordnet or another row has already needs no parent of its own.
        np.maximum.at(repeats, items, chances[:, DUPLICATE])
        chances[:, PARENT] *= (1 - in_wordnet[items]) * (1 - repeats[items])
        for relation, column in RELATIONS.items():
            likely = chances[:, relation] >= LEAST_CONFIDENCE
            fields = (values[likely].tolist() for values in (chances[:, relation], items, others))
            links[column] += zip(*fields, strict=True)
    return links
