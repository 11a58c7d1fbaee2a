"""Rebuild the ranker's query encoder and network, and print the network's cross-validated figures.

The encoder learns from WordNet 3.0 and from real entries. The network learns from examples made
from WordNet and from two taxonomies, from the same entries, and from placement/ in the data folder.
"""

import random
import shutil
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cache
from pathlib import Path

import pyarrow as pa
from training.examples import Example, items_of
from training.listwise_network import Item, TrainingSet, as_onnx, fit_network
from training.query_encoder import export
from training.ranker_encoder import tuned_further, tuned_on_wordnet
from training.real_entries import real_entries
from training.start import parser, scratch_store, ship_keys
from training.taxonomy_examples import TREES, Tree, take_tree_examples
from training.wordnet_examples import bare_genus_examples, read_synsets, take_examples

from lexstore import Store
from lexstore.db.database import Database
from lexstore.db.queries import Queries, chunks_of, with_columns
from lexstore.inference import session_of, shipped
from lexstore.placement.evaluation import TOP
from lexstore.placement.gold import read_gold_set
from lexstore.placement.items import item_keys
from lexstore.placement.ranker.answers import choose
from lexstore.placement.ranker.evidence import gather_evidence
from lexstore.placement.ranker.options import NETWORK, network_scores
from lexstore.placement.ranker.senses import QUERY_ENCODER
from lexstore.placement.ranker.system import Ranker
from lexstore.progress import progress

# Written and labelled by a language model: technical terms that WordNet has, in a modern style.
GLOSSARY_SENSES = Path(__file__).with_name("glossary_senses.tsv")
ENCODER_FOLDS = 2
NETWORK_FOLDS = 3
# Beside 1 for an example that is made from WordNet or a taxonomy.
WEIGHTS = {"foldoc": 3, "jargon": 3, "gcide": 2, "envo": 2, "written": 2, "attach": 4, "merge": 5}
MEASURED_SETS = ("attach", "merge")


def main(data: Path, prepared: Path | None, encoders: Path | None) -> None:
    with scratch_store(prepared) as store:
        store.encode()
        store.close()
        with closing(Database(store.path)) as db:
            entries = [
                replace(entry, weight=WEIGHTS[source])
                for source, each in real_entries(db, data).items()
                for entry in each
            ]
            taught = entry_sets(db, entries, encoders or store.path.parent)
            taught.append(training_set(db, labelled(db, "written", GLOSSARY_SENSES, None)))
            measured = {
                name: training_set(db, labelled(db, name, *task_files(data, name)))
                for name in MEASURED_SETS
            }
            genera = training_set(db, bare_genus_examples(db.read(), random.Random(0)))
            trees = [each for tree in TREES for each in taxonomy_sets(db, data / "taxonomy", tree)]
        real = [example for each in [*taught, *measured.values()] for example in each.examples]
        taught += [*trees, genera, wordnet_set(store.path)]
        cross_validate(store, taught, measured)
    ship_network([item for each in [*taught, *measured.values()] for item in each.items()])
    ship_keys(Ranker.name, item_keys(items_of(real)))


def entry_sets(db: Database, entries: list[Example], folder: Path) -> list[TrainingSet]:
    """Each entry's evidence comes from an encoder that never saw it. The shipped one sees all."""
    folds = [fold_of(entry.term.lower(), ENCODER_FOLDS) for entry in entries]
    start = cache(lambda: tuned_on_wordnet(db))
    sets = []
    for fold in [*range(ENCODER_FOLDS), None]:
        encoder = folder / ("final.onnx" if fold is None else f"fold{fold}.onnx")
        if not encoder.exists():
            seen = [entry for entry, own in zip(entries, folds, strict=True) if own != fold]
            export(tuned_further(db, start(), seen), encoder)
        shutil.copy(encoder, shipped(QUERY_ENCODER))
        session_of.cache_clear()
        if held_out := [entry for entry, own in zip(entries, folds, strict=True) if own == fold]:
            sets.append(training_set(db, held_out))
    return sets


def wordnet_set(store: Path) -> TrainingSet:
    with closing(Database(Path(shutil.copy(store, store.with_stem("thinned"))))) as db:
        with db.write() as connection:
            examples = take_examples(connection, random.Random(0))
        Ranker().prepare(db)
        return training_set(db, examples)


def taxonomy_sets(db: Database, folder: Path, tree: Tree) -> Iterator[TrainingSet]:
    """One copy in three loses its definitions, as many trees have none."""
    wordnet = read_synsets(db.read())
    with Store(db.path.with_stem(Path(tree.file).stem)) as whole:
        whole.ingest_taxonomy(folder / tree.file)
        whole.encode()
    for seed in range(tree.copies * 3 // 2):
        with closing(Database(Path(shutil.copy(whole.path, db.path.with_stem("cut"))))) as cut:
            with cut.write() as connection:
                examples = take_tree_examples(connection, tree, wordnet, seed, seed < tree.copies)
            Ranker().prepare(cut)
            yield training_set(cut, examples)


def training_set(db: Database, examples: Sequence[Example]) -> TrainingSet:
    chunks = []
    with progress("Gathering evidence", len(examples)) as advance:
        for items in chunks_of(items_of(examples), Ranker.chunk_size):
            with Queries(db.read()) as queries:
                chunk = gather_evidence(db, queries, items)
            chunks.append(with_columns(chunk, item=items["item"].take(chunk["item"])))
            advance(len(items))
    return TrainingSet.of(examples, pa.concat_tables(chunks))


def cross_validate(
    store: Store, taught: list[TrainingSet], measured: dict[str, TrainingSet]
) -> None:
    """Each sense is answered by a network that saw no sense of its set with the same synset."""
    answers: dict[str, list[dict[str, object]]] = {name: [] for name in measured}
    for fold in range(NETWORK_FOLDS):
        items = [item for each in taught for item in each.items()]
        items += [
            item
            for each in measured.values()
            for item in each.items()
            if fold_of(item.example.synset_ids[0], NETWORK_FOLDS) != fold
        ]
        ship_network(items)
        for name, each in measured.items():
            probabilities = each.options.probabilities(network_scores(each.options))
            answers[name] += [
                {"sense_id": row["item"], "synset": row["synset_id"]}
                | {"operation": row["operation"], "rank": row["rank"]}
                for row in choose(each.options, probabilities, TOP).to_pylist()
                if fold_of(each.examples[row["item"]].synset_ids[0], NETWORK_FOLDS) == fold
            ]
    for name, each in measured.items():
        key = [
            {"sense_id": number, "synset": example.synset_ids[0], "operation": example.operation}
            for number, example in enumerate(each.examples)
        ]
        print(name, *store.evaluate_placements(key=key, answers=answers[name]), flush=True)


def labelled(db: Database, name: str, senses: Path, key: Path | None) -> list[Example]:
    fields = ["term", "pos", "definition", "operation", "synset_ids"]
    rows = read_gold_set(db, senses, key, None).senses.select(fields).to_pylist()
    return [Example(**row, weight=WEIGHTS[name]) for row in rows]


def task_files(data: Path, name: str) -> tuple[Path, Path]:
    return data / "placement" / f"{name}.data.tsv", data / "placement" / f"{name}.key.tsv"


def fold_of(text: str, folds: int) -> int:
    return zlib.crc32(text.encode()) % folds


def ship_network(items: Sequence[Item]) -> None:
    shipped(NETWORK).write_bytes(as_onnx(fit_network(items)))
    session_of.cache_clear()


if __name__ == "__main__":
    options = parser(__doc__)
    options.add_argument(
        "--encoders", type=Path, help="a folder that keeps the tuned encoders for the next run"
    )
    arguments = options.parse_args()
    main(arguments.data, arguments.store, arguments.encoders)
