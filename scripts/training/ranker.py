"""Rebuild the ranker's shipped model, and print its cross-validated figures.

The trees learn from WordNet 3.0 alone. The correction learns from placement/ in the data folder.
"""

import random
import shutil
import sys
import tempfile
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa
from training.listwise_trees import fit_trees
from training.ranker_figures import print_figures
from training.wordnet_examples import take_examples

from lexstore import Store
from lexstore.placement.evaluation import read_gold_set
from lexstore.placement.ranker.evidence import gather_evidence
from lexstore.placement.ranker.examples import Example, as_items, fingerprints
from lexstore.placement.ranker.fitting import Lesson, fit_correction, held_out_scores
from lexstore.placement.ranker.model import SHIPPED, STARTING_SCORE, Scorer, shortlisted
from lexstore.placement.ranker.options import options_from
from lexstore.placement.ranker.system import Ranker
from lexstore.progress import progress
from lexstore.store.database import Database

FOLDS = 5


def main(data: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "wordnet.duckdb")
        with closing(Store(path)) as store:
            store.ingest_wordnet()
        with closing(Database(path)) as db:
            Ranker().prepare(db)
        with closing(Database(Path(shutil.copy(path, Path(folder, "thinned.duckdb"))))) as thinned:
            trees = fit_trees(wordnet_lesson(thinned))
        with closing(Database(path)) as db:
            correct_and_ship(db, trees, labelled_sets(db, data / "placement"))


def wordnet_lesson(db: Database) -> Lesson:
    with db.write() as connection:
        examples = take_examples(connection, random.Random(0))
    Ranker().prepare(db)
    evidence = evidence_for(db, examples)
    options = options_from(evidence)
    return Lesson.of(examples, evidence, options, np.full(len(options), float(STARTING_SCORE)))


def labelled_sets(db: Database, folder: Path) -> dict[str, list[Example]]:
    """The labelled senses, and forms of them that teach or, with no weight, only test."""
    attach, merge = (_read(db, folder, name) for name in ("attach", "merge"))
    db.read().register("terms", pa.table({"word": [example.term for example in attach]}))
    known_words = set(db.read().execute("select word, pos from word_senses('terms')").fetchall())
    known = [example for example in attach if (example.term, example.pos) in known_words]
    new = [example for example in attach if example not in known]
    return {
        "attach, new headword": new,
        # For a known headword neither operation is to be the favourite.
        "attach, known headword": [replace(e, weight=len(merge) / len(known)) for e in known],
        "merge": merge,
        "merge, headword hidden": [example.with_unknown_term() for example in merge],
        "attach, headword hidden": [example.with_unknown_term() for example in attach[::5]],
        "attach, no definition": [example.without_definition() for example in new[::3]],
        "merge, in a modern style": [_in_modern_style(example) for example in merge],
        "attach, known headword, in Webster's style": [_in_old_style(e) for e in known],
    }


def correct_and_ship(db: Database, trees: bytes, sets: dict[str, list[Example]]) -> None:
    examples = [example for members in sets.values() for example in members]
    evidence = evidence_for(db, examples)
    lesson = Lesson.of(examples, evidence, *shortlisted(options_from(evidence), Scorer(trees)))
    print_figures(db, sets, evidence, lesson.options, held_out_scores(lesson, FOLDS))
    folder = Path(str(SHIPPED))
    (folder / "trees.onnx").write_bytes(trees)
    (folder / "correction.onnx").write_bytes(fit_correction(lesson))
    seen = fingerprints(as_items([example for example in examples if example.weight]))
    (folder / "trained_on.txt").write_text("\n".join(sorted(set(seen))) + "\n")


def evidence_for(db: Database, examples: Sequence[Example]) -> pa.Table:
    chunks = []
    with progress("Gathering evidence", len(examples)) as advance:
        for start in range(0, len(examples), Ranker.chunk_size):
            items = as_items(examples[start : start + Ranker.chunk_size])
            chunk = gather_evidence(db, items)
            chunks.append(chunk.set_column(0, "item", [chunk["item"].to_numpy() + start]))
            advance(len(items))
    return pa.concat_tables(chunks)


def _read(db: Database, folder: Path, name: str) -> list[Example]:
    labelled = read_gold_set(db, folder / f"{name}.data.tsv", folder / f"{name}.key.tsv", None)
    rows = labelled.items.join(labelled.gold, "item").sort_by("item").to_pylist()
    return [
        Example(row["term"], row["pos"], row["definition"], row["operation"], [row["synset_id"]])
        for row in rows
    ]


def _in_modern_style(example: Example) -> Example:
    first_clause = str(example.definition).split(";")[0]
    return replace(example, definition=f"{first_clause.capitalize()}.", weight=0)


def _in_old_style(example: Example) -> Example:
    definition = str(example.definition).lower().rstrip(".").replace(", ", "; ")
    if example.pos == "v":
        definition = "to " + definition.removeprefix("to ")
    return replace(example, definition=f"{definition}; -- so called", weight=0)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
