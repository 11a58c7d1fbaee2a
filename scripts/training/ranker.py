"""Rebuild the ranker's shipped model, and print its cross-validated figures.

The network learns from WordNet 3.0 alone. The correction learns from placement/ in the data folder,
and from glossary_senses.tsv.
"""

import random
import shutil
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa
from training.listwise_network import fit_network
from training.ranker_figures import print_figures
from training.start import parser, scratch_store
from training.wordnet_examples import take_examples

from lexstore.db.database import Database
from lexstore.db.queries import Queries, chunks_of
from lexstore.inference import shipped
from lexstore.placement.evaluation import read_gold_set
from lexstore.placement.items import item_keys
from lexstore.placement.ranker.evidence import gather_evidence
from lexstore.placement.ranker.examples import Example, items_of
from lexstore.placement.ranker.fitting import Lesson, fit_correction, held_out_scores
from lexstore.placement.ranker.model import CORRECTION, NETWORK, shortlisted
from lexstore.placement.ranker.options import options_from
from lexstore.placement.ranker.system import Ranker
from lexstore.progress import progress
from lexstore.runs.models import ship_keys

# Written and labelled by a language model. Without them every merge would be an everyday word in
# Webster's words, and a technical term that WordNet has would pass for a new sense.
GLOSSARY_SENSES = Path(__file__).with_name("glossary_senses.tsv")
FOLDS = 5
QUOTED_DEFINITIONS = 100
THINNED_COPIES = 2
# Few attach rows have a known headword. With this weight they nearly balance the merges.
KNOWN_HEADWORD_WEIGHT = 2.6
HARDER_FORM_WEIGHT = 0.3


def main(data: Path, prepared: Path | None) -> None:
    with scratch_store(prepared) as store:
        store.encode()
        store.close()
        network = fit_network([wordnet_lesson(store.path, seed) for seed in range(THINNED_COPIES)])
        with closing(Database(store.path)) as db:
            correct_and_ship(db, network, labelled_sets(db, data / "placement"))


def wordnet_lesson(store: Path, seed: int) -> Lesson:
    with closing(Database(Path(shutil.copy(store, store.with_stem("thinned"))))) as db:
        with db.write() as connection:
            examples = take_examples(connection, random.Random(seed))
        Ranker().prepare(db)
        evidence = evidence_for(db, examples)
    options = options_from(evidence)
    return Lesson.of(examples, evidence, options, np.zeros(len(options)))


def labelled_sets(db: Database, folder: Path) -> dict[str, list[Example]]:
    """The labelled senses, and forms of them that teach or, with no weight, only test."""
    attach, merge = (
        _read(db, folder / f"{name}.data.tsv", folder / f"{name}.key.tsv")
        for name in ("attach", "merge")
    )
    written = _read(db, GLOSSARY_SENSES, None)
    terms = {"word": [example.term for example in attach]}
    known_words = Queries(db.read()).rows("select word, pos from word_senses('terms')", terms=terms)
    known = [example for example in attach if (example.term, example.pos) in known_words]
    new = [example for example in attach if example not in known]
    light = [replace(example, weight=HARDER_FORM_WEIGHT) for example in new]
    return {
        "attach, new headword": new,
        "attach, known headword": [replace(e, weight=KNOWN_HEADWORD_WEIGHT) for e in known],
        "merge": merge,
        "merge, headword hidden": [example.with_unknown_term() for example in merge],
        "attach, headword hidden": [example.with_unknown_term() for example in light[1::4]],
        "attach, no definition": [example.without_definition() for example in light[::3]],
        "model-written, merge": [example for example in written if example.operation == "merge"],
        "model-written, attach": [example for example in written if example.operation != "merge"],
        "WordNet's definition, made-up word": _quoted(db),
        "merge, in a modern style": [_in_modern_style(example) for example in merge],
        "attach, known headword, in Webster's style": [_in_old_style(e) for e in known],
    }


def correct_and_ship(db: Database, network: bytes, sets: dict[str, list[Example]]) -> None:
    examples = [example for members in sets.values() for example in members]
    evidence = evidence_for(db, examples)
    lesson = Lesson.of(examples, evidence, *shortlisted(options_from(evidence), network))
    print_figures(db, sets, evidence, lesson.options, held_out_scores(lesson, FOLDS))
    shipped(NETWORK).write_bytes(network)
    shipped(CORRECTION).write_bytes(fit_correction(lesson))
    ship_keys(Ranker.name, item_keys(items_of([example for example in examples if example.weight])))


def evidence_for(db: Database, examples: Sequence[Example]) -> pa.Table:
    chunks = []
    with progress("Gathering evidence", len(examples)) as advance:
        for items in chunks_of(items_of(examples), Ranker.chunk_size):
            with Queries(db.read()) as queries:
                chunk = gather_evidence(db, queries, items)
            chunks.append(chunk.set_column(0, "item", items["item"].take(chunk["item"])))
            advance(len(items))
    return pa.concat_tables(chunks)


def _read(db: Database, senses: Path, key: Path | None) -> list[Example]:
    labelled = read_gold_set(db, senses, key, None)
    rows = zip(labelled.items.to_pylist(), labelled.gold.sort_by("item").to_pylist(), strict=True)
    return [
        Example(row["term"], row["pos"], row["definition"], gold["operation"], [gold["synset_id"]])
        for row, gold in rows
    ]


def _quoted(db: Database) -> list[Example]:
    rows = db.read().execute(
        "select name, pos, definition, 'merge', [id] from synsets where pos in ('n', 'v') "
        f"order by md5(id) limit {QUOTED_DEFINITIONS}"
    )
    return [Example(*row).with_unknown_term() for row in rows.fetchall()]


def _in_modern_style(example: Example) -> Example:
    first_clause = str(example.definition).split(";")[0]
    return replace(example, definition=f"{first_clause.capitalize()}.", weight=0)


def _in_old_style(example: Example) -> Example:
    definition = str(example.definition).lower().rstrip(".").replace(", ", "; ")
    if example.pos == "v":
        definition = "to " + definition.removeprefix("to ")
    return replace(example, definition=f"{definition}; -- so called", weight=0)


if __name__ == "__main__":
    arguments = parser(__doc__).parse_args()
    main(arguments.data, arguments.store)
