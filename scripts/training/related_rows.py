"""Rebuild the model that relates a glossary's rows, and measure it on glossaries left out of it.

related_rows.tsv is model-labelled. For a random sample of computing-unlabelled.csv it names each
entry's parents or duplicate, chosen among the entries that its term or its first words mention.
"""

import csv
import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from skl2onnx import to_onnx
from sklearn.ensemble import HistGradientBoostingClassifier
from training.start import parser, scratch_store

from lexstore import Store
from lexstore.inference import shipped
from lexstore.placement.items import as_items
from lexstore.placement.place import described
from lexstore.placement.registry import make_system
from lexstore.placement.related_rows.features import FEATURES, candidate_pairs, feature_matrix
from lexstore.placement.related_rows.suggestions import (
    DUPLICATE,
    MODEL,
    PARENT,
    RELATIONS,
    suggestions,
)
from lexstore.runs.batch import run_batch
from lexstore.tabular import kinds
from lexstore.tabular.reader import read_table

ROWS_PER_GLOSSARY = 500
WORDNET_GLOSSARIES = 12
# Real entries are few, and are what users bring.
COMPUTING_WEIGHT = 4
WORDNET_ENTRIES = """
    select
        id, list(lemma order by position) as names, any_value(senses.pos) as pos, definition,
        array(select parent_id from hypernyms where synset_id = id order by 1) as parents
    from synsets join senses on synset_id = id
    where synsets.pos in ('n', 'v')
    group by id, definition
    order by id
"""

Row = dict[str, Any]


@dataclass
class Glossary:
    """`right` gives each labelled row's id the relation that it has to other ids."""

    source: str
    rows: list[Row] = field(default_factory=list)
    right: dict[str, dict[str, int]] = field(default_factory=dict)
    systems: tuple[str, ...] = ("first-word",)
    weight: int = 1

    def add(
        self,
        id: str,
        term: str,
        definition: str | None,
        pos: str | None = None,
        parents: Iterable[str] = (),
    ) -> None:
        self.rows.append({"id": id, "term": term, "definition": definition, "pos": pos})
        self.right[id] = dict.fromkeys(parents, PARENT)

    def add_duplicate(
        self, id: str, term: str, definition: str | None, pos: str | None = None
    ) -> None:
        copy = f"{id} again"
        self.add(copy, term, definition, pos, self.right[id])
        self.right[copy][id], self.right[id][copy] = DUPLICATE, DUPLICATE
        for related in self.right.values():
            if related.get(id) == PARENT:
                related[copy] = PARENT


def branches(entries: list[Row]) -> list[list[Row]]:
    """A tree in depth-first order, cut into stretches, each of which keeps to a few subjects."""
    children, ids = defaultdict(list), {entry["id"] for entry in entries}
    for entry in entries:
        children[next((id for id in entry["parents"] if id in ids), None)].append(entry)

    def below(id: str | None) -> Iterator[Row]:
        for child in children[id]:
            yield child
            yield from below(child["id"])

    ordered = list(below(None))
    return [ordered[n : n + ROWS_PER_GLOSSARY] for n in range(0, len(ordered), ROWS_PER_GLOSSARY)]


def cut_glossary(
    source: str,
    branch: list[Row],
    pool: list[Row],
    draw: random.Random,
    systems: tuple[str, ...] = ("first-word",),
) -> Glossary:
    """Most of a branch, and what else a glossary holds.

    That is other senses of some terms, things that the definitions mention, and repeated entries.
    """
    entries = {entry["id"]: entry for entry in draw.sample(branch, len(branch) * 9 // 10)}
    terms = {entry["names"][0] for entry in list(entries.values())[:40]}
    text = " ".join(" ".join((e["definition"] or "").split()[:10]) for e in entries.values())
    mentioned = [entry for entry in pool if f" {entry['names'][0]} " in text]
    # Most terms of one word would be there in another sense than the definitions mean.
    mentioned = [e for e in mentioned if " " in e["names"][0] or draw.random() < 0.1]
    homographs = [entry for entry in pool if entry["names"][0] in terms]
    entries |= {entry["id"]: entry for entry in mentioned + homographs}
    glossary = Glossary(source, systems=systems)
    for id, entry in entries.items():
        glossary.add(id, entry["names"][0], entry["definition"], entry["pos"], entry["parents"])
    defined = [entry for entry in entries.values() if entry["definition"]]
    for entry in draw.sample(defined, len(defined) // 20):
        glossary.add_duplicate(entry["id"], *repeated(entry, draw), entry["pos"])
    return glossary


def repeated(entry: Row, draw: random.Random) -> tuple[str, str | None]:
    """The term and definition of a second entry for one sense, in a way that glossaries have."""
    term, synonym, text = entry["names"][0], entry["names"][-1], entry["definition"]
    variant = draw.choice([term.replace(" ", "-"), term.replace(" ", ""), f"{term}s", term.title()])
    shorter = " ".join(word for word in text.split() if draw.random() < 0.8)
    halved = " ".join(word if draw.random() < 0.5 else f"{word}x" for word in shorter.split())
    ways = [(term, text), (term, shorter), (variant, shorter), (variant, halved), (variant, None)]
    if len(words := term.split()) > 1:
        initials = "".join(word[0] for word in words).upper()
        ways += [(initials, term), (initials, shorter)]
    if synonym != term:
        opening = draw.choice(["See ", "Same as ", "Another name for ", "Syn. ", "Called ", "", ""])
        reference = f"{opening}{term}. {draw.choice(['', '', 'The name dates from 1970.'])}"
        ways += [
            (synonym, text),
            (synonym, shorter),
            (synonym, reference),
            (synonym, reference),
        ] * 2
    return draw.choice(ways)


def envo_entries(path: Path) -> Iterator[Row]:
    for stanza in path.read_text(encoding="utf-8").split("\n\n"):
        names = re.findall(r'^name: (.+)|^synonym: "(.+)" EXACT', stanza, re.MULTILINE)
        if stanza.startswith("[Term]") and names and "is_obsolete" not in stanza:
            definition = re.search(r'^def: "(.*)" \[', stanza, re.MULTILINE)
            yield {
                "id": re.findall(r"^id: (\S+)", stanza, re.MULTILINE)[0],
                "names": ["".join(name) for name in names],
                "pos": None,
                "definition": definition and definition[1],
                "parents": re.findall(r"^is_a: (\S+)", stanza, re.MULTILINE),
            }


def computing(data: Path, half: int) -> Glossary:
    glossary = Glossary("computing", systems=("first-word", "ranker"), weight=COMPUTING_WEIGHT)
    entries = _rows(data / "glossary" / "computing-unlabelled.csv")
    glossary.rows = [{name: row[name] for name in ("id", "term", "definition")} for row in entries]
    labels = _rows(Path(__file__).with_suffix(".tsv"), delimiter="\t")
    labelled = {label["id"] for label in labels}
    for label in labels[half::2]:
        relation = PARENT if label["relation"] == "parent" else DUPLICATE
        glossary.right[label["id"]] = dict.fromkeys(label["other_ids"].split(), relation)
        if relation == DUPLICATE and label["other_ids"] not in labelled:
            glossary.right[label["other_ids"]] = {label["id"]: DUPLICATE}
    return glossary


def webster(store: Store, data: Path, half: int) -> Glossary:
    """Webster's senses, each after WordNet's entry for it and for other senses of its word."""
    senses = read_table(data / "placement" / "merge.data.tsv", kinds.GLOSSARY).fields.to_pylist()
    key = read_table(data / "placement" / "merge.key.tsv", kinds.PLACEMENT_KEY).fields.to_pylist()
    by_term = {row["term"]: (row, gold) for row, gold in zip(senses, key, strict=True)}
    glossary = Glossary("Webster's", systems=("ranker", "first-word"))
    for term, (row, gold) in list(by_term.items())[half::2]:
        same = store.lookup(gold["synset"])[0].definition
        others = {sense.definition for sense in store.lookup(term, pos=row["pos"])} - {same}
        for n, other in enumerate(sorted(others)[:6]):
            glossary.add(f"{term} {n}", term, other, row["pos"])
        glossary.add(term, term, same, row["pos"])
        glossary.add_duplicate(term, term, row["definition"], row["pos"])
    return glossary


def headwords(pool: list[Row], draw: random.Random) -> Glossary:
    """A dictionary's page: terms with several senses each, of which none is a duplicate."""
    senses = defaultdict(list)
    for entry in pool:
        senses[entry["names"][0]].append(entry)
    glossary = Glossary("headwords")
    for term in draw.sample([term for term in senses if len(senses[term]) > 1], 300):
        for entry in senses[term]:
            glossary.add(entry["id"], term, entry["definition"], entry["pos"], entry["parents"])
    return glossary


def science(data: Path) -> Glossary:
    glossary = Glossary("science", systems=("first-word", "ranker"))
    for row in _rows(data / "taxonomy" / "science.csv"):
        if row["term"] not in glossary.right:
            glossary.add(row["term"], row["term"], row["definition"])
        glossary.right[row["term"]][row["parent"]] = PARENT
    return glossary


def glossaries(store: Store, data: Path, half: int) -> Iterator[Glossary]:
    """The two halves share no labelled row."""
    draw = random.Random(half)
    wordnet = branches(store.sql(WORDNET_ENTRIES).to_pylist())[half::2]
    pool = list(chain(*wordnet))
    for branch in draw.sample(wordnet[:-1], WORDNET_GLOSSARIES):
        yield cut_glossary("WordNet", branch, pool, draw)
    envo = branches(list(envo_entries(data / "taxonomy" / "envo.obo")))[half::2]
    yield cut_glossary("ENVO", list(chain(*envo)), [], draw, ("first-word", "ranker"))
    yield computing(data, half)
    yield webster(store, data, half)
    yield headwords(pool, draw)


def own_answers(store: Store, glossary: Glossary, name: str) -> pa.Table:
    """The first step of `place` alone, which needs no model of related rows."""
    senses = read_table(glossary.rows, kinds.GLOSSARY).fields
    system = make_system(store._db, name)
    return described(store._db, senses, run_batch(store._db, system, as_items(senses)))


def fit(store: Store, fitted_on: Iterator[Glossary]) -> bytes:
    matrices, classes, weights = [], [], []
    for glossary in fitted_on:
        ids = [row["id"] for row in glossary.rows]
        for system in glossary.systems:
            answers = own_answers(store, glossary, system)
            pairs = pa.concat_tables(candidate_pairs(store._db, answers))
            pairs = pairs.filter([ids[n] in glossary.right for n in pairs["item"].to_pylist()])
            matrices.append(feature_matrix(pairs))
            for pair in pairs.select(["item", "other"]).to_pylist():
                classes.append(glossary.right[ids[pair["item"]]].get(ids[pair["other"]], 0))
                weights.append(glossary.weight / len(glossary.systems))
    features = np.concatenate(matrices)
    model = HistGradientBoostingClassifier(
        max_iter=150, learning_rate=0.06, max_depth=6, max_leaf_nodes=24, max_features=0.25,
        l2_regularization=5, early_stopping=False, random_state=0,
    ).fit(features, classes, weights)  # fmt: skip
    return FEATURES.serialize(to_onnx(model, features[:1], options={"zipmap": False}))


def measure(store: Store, held_out: list[Glossary]) -> None:
    """Rows that the system merges into the wordnet need no parent, and are left out of those."""
    outcomes: dict[tuple[str, str], list[tuple[float, bool]]] = defaultdict(list)
    wanted: dict[tuple[str, str], int] = defaultdict(int)
    for glossary in held_out:
        answers = own_answers(store, glossary, glossary.systems[-1])
        related = pa.table(suggestions(store._db, answers)).to_pylist()
        rows = [own | other for own, other in zip(answers.to_pylist(), related, strict=True)]
        ids = {row["term"]: row["sense_id"] for row in rows}
        ids |= {f"{row['term']} [{row['sense_id']}]": row["sense_id"] for row in rows}
        order = {row["sense_id"]: n for n, row in enumerate(rows)}
        for row in (row for row in rows if row["sense_id"] in glossary.right):
            right = glossary.right[row["sense_id"]]
            for relation, column in RELATIONS.items():
                if relation == PARENT and row["operation"] == "merge":
                    continue
                others = [id for id in right if right[id] == relation and id in order]
                # Of two rows that are labelled as each other's duplicate, one needs to say so.
                wanted[column, glossary.source] += any(
                    glossary.right.get(id, {}).get(row["sense_id"]) != DUPLICATE
                    or order[id] < order[row["sense_id"]]
                    for id in others
                )
                if row[column]:
                    outcome = row[f"{column}_confidence"], ids[row[column]] in others
                    outcomes[column, glossary.source].append(outcome)
    for (column, source), count in sorted(wanted.items()):
        confidences, hits = np.reshape(outcomes[column, source], (-1, 2)).T
        print(f"{column}, {source}: {hits.sum():.0f} of {count} found")
        for low, high in (0, 0.5), (0.5, 0.8), (0.8, 2):
            if (band := (low <= confidences) & (confidences < high)).any():
                said, share = confidences[band].mean(), hits[band].mean()
                print(f"    {band.sum()} at a mean confidence of {said:.2f}: {share:.2f} right")


def _rows(path: Path, delimiter: str = ",") -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter=delimiter))


def main(data: Path, prepared: Path | None) -> None:
    with scratch_store(prepared) as store:
        shipped(MODEL).write_bytes(fit(store, glossaries(store, data, half=0)))
        measure(store, [*glossaries(store, data, half=1), science(data)])


if __name__ == "__main__":
    arguments = parser(__doc__).parse_args()
    main(arguments.data, arguments.store)
