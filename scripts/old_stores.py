"""What scripts/make_old_store.py has version 0.2.0 do: the same work in four hierarchies."""

import csv
import json
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path
from typing import Any
from urllib.request import urlopen

from lexstore import LexstoreError, Store

# Each taxonomy has the nouns of the miniature wordnet. These additions are what later versions
# read differently, or what 0.2.0 passed over.
OBO_ADDITIONS = """
[Term]
id: Z:0101
name: lynx
namespace: zoo
alt_id: Z:0901
def: "a first definition" []
def: "a feline with tufted ears" []
synonym: "bobcat" NARROW []
intersection_of: Z:0005
is_a: Z:0004 {gci_relation="kept_in", gci_filler="Z:0021"}

[Term]
id: Z:0102
name: obsolete pard
is_obsolete: true
replaced_by: Z:0008
"""
TURTLE_ADDITIONS = """
z:0101 a skos:Concept ; skos:prefLabel "lynx"@en ; skos:hiddenLabel "bobcat"@en ;
    skos:definition "a feline"@en-GB, "a feline with <b>tufted</b> ears"@en-US ;
    skos:inScheme z:zoo ; skos:broaderTransitive z:0005 .
z:0102 a skos:Concept ; skos:prefLabel "pard"@en ; skos:broader z:0005 ;
    <http://www.w3.org/2002/07/owl#deprecated> true ;
    <http://purl.org/dc/terms/isReplacedBy> z:0008 .
"""
EDITS_IN_SQL = """
    update synsets set definition = 'a drink of mine' where id = '{coffee}';
    update synsets set category = 'kept.tools' where id = '{tool}';
    delete from senses where lemma = 'beverage';
    insert into relations values ('{cat}', 'similar', '{lion}', 9, 'wordnet');
    insert into synsets (id, name, pos, definition, gloss) values ('Q:1', 'axe', 'n', '', '');
    insert into senses values ('axe%1:00:00::', 'axe', 'axe', 'n', 'Q:1', 1, 1, 0, 'wordnet');
    insert into relations values ('Q:1', 'hypernym', '{tool}', 1, 'wordnet');
    delete from synsets where id = '{sundae}';
    create table notes as select id, 'mine' as note from synsets where origin = 'wordnet';
    create view noted as select name, note from notes join synsets using (id)
"""
COLUMNS = "id,term,definition,parent,same_as,relation,synonyms,example,domain,accept\n"
ACCEPTANCES = [
    # New concepts and merged words, one of which two senses bring.
    """
    U:1,kitten,a young cat,{cat},,,kit;puss,the kitten slept,{food},yes
    U:2,bank,a row of teeth,,{tooth},,,a bank of teeth,,yes
    U:3,bank,a tool for saving,{tool},,,,,finance,yes
    U:4,moggy,a cat,,{cat},,mog,,,yes
    U:5,mog,a cat of no breed,,{cat},,,,,yes
    U:6,hatchet,an axe,,Q:1,,,,,yes
    """,
    # Concepts under new ones, with two parents, and as an instance.
    """
    U:7,tabby kitten,a striped kitten,U:1;{pet},,,,,,yes
    U:8,Leo,a famous lion,{lion},,instance,,,,yes
    U:9,mocha,coffee with chocolate,{coffee},,,,,,yes
    """,
    # Every field is edited.
    "U:1,kitty,a young cat,{feline},,,kit;catling,the kitty woke,,yes",
    # This one is undone, which leaves a gap.
    "U:10,mallet,a soft hammer,{tool},,,,,,yes\nU:8,Leo,a lion of renown,{lion},,,,,,yes",
    # It repeats the third whole, but for the definition.
    "U:1,kitty,a very young cat,{feline},,,kit;catling,the kitty woke,,yes",
    # A merge becomes a concept, and a concept a merge.
    """
    U:2,bank,a row of teeth,{tooth},,,,a bank of teeth,,yes
    U:9,mocha,coffee with chocolate,,{coffee},,,,,yes
    """,
    # An edited id, and withdrawals.
    """
    V:1,kitty,a very young cat,{feline},,,kit;catling,the kitty woke,,yes
    U:4,moggy,a cat,,{cat},,mog,,,no
    U:8,Leo,a famous lion,{lion},,instance,,,,no
    """,
]
GLOSSARY = """term,definition,Aliases
puppy,a dog that is young,pup;whelp
espresso,a coffee that is strong,
jigsaw,a saw with a thin blade,fretsaw
"""
FOR_THE_APP = "term,definition\ncub,a lion that is young\nlatte,a coffee with milk\ndrill,a tool\n"
RESULTS = [
    "select id, name, definition from synsets",
    "select lemma, synset_id, sense_number from senses",
    "select synset_id, example from examples",
    "select source_id, relation, target_id from relations where origin = 'accepted'",
    "select term, definition, operation, target_id, synset_id from accepted_senses",
]


def write_archive(miniature: dict[str, Any], archive: Path) -> None:
    """A folder for each hierarchy, with its source, its store, sheets, and what undoing gave."""
    nouns = [synset for synset in miniature["SYNSETS"] if synset[0].endswith(".n")]
    for name in ("wordnet", "obo", "turtle", "table"):
        folder = Path(name)
        folder.mkdir()
        with Store(f"{name}.duckdb") as store:
            if name == "wordnet":
                miniature["write_wndb"](folder / "source")
                store.ingest_wordnet(folder / "source")
            else:
                (folder / "source").write_text(_taxonomy(name, nouns))
                store.ingest_taxonomy(folder / "source")
            _work_in(store, folder)
        (folder / "undone.json").write_text(json.dumps(_results_of_undoing(folder)))
    with tarfile.open(archive, "w:xz", preset=9) as packed:
        for name in ("wordnet", "obo", "turtle", "table"):
            packed.add(name)


def _taxonomy(format: str, nouns: list[tuple[str, ...]]) -> str:
    numbers = {key: f"{number:04}" for number, (key, *_) in enumerate(nouns, start=1)}
    lines = []
    for key, _, lemmas, gloss, pointers in nouns:
        label, *synonyms = [lemma.replace("_", " ") for lemma in lemmas.split()]
        id, definition = numbers[key], gloss.partition(";")[0]
        links = zip(pointers.split()[::2], pointers.split()[1::2], strict=True)
        parents = [numbers[target] for symbol, target in links if symbol.startswith("@")]
        if format == "obo":
            lines += ["", "[Term]", f"id: Z:{id}", f"name: {label}", f'def: "{definition}" []']
            lines += [f'synonym: "{synonym}" EXACT []' for synonym in synonyms]
            lines += [f"is_a: Z:{parent}" for parent in parents]
        elif format == "turtle":
            lines += [f'z:{id} a skos:Concept ; skos:prefLabel "{label}"@en ;']
            lines += [f'    skos:altLabel "{synonym}"@en ;' for synonym in synonyms]
            lines += [f"    skos:broader z:{parent} ;" for parent in parents]
            lines += [f'    skos:definition "{definition}"@en .']
        else:
            for parent in [f"Z{parent}" for parent in parents] or [""]:
                lines.append(f"Z{id},{label},{parent},{definition},{';'.join(synonyms)}")
    prefixes = "@prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n"
    start, end = {
        "obo": ("format-version: 1.2\nontology: zoo", OBO_ADDITIONS),
        "turtle": (prefixes + "@prefix z: <http://example.org/zoo/> .", TURTLE_ADDITIONS),
        "table": ("id,term,parent,definition,synonyms", ""),
    }[format]
    return "\n".join([start, *lines, end])


def _work_in(store: Store, folder: Path) -> None:
    labels = store.sql("select lemma, synset_id from senses where position = 1").to_pylist()
    ids = {row["lemma"]: row["synset_id"] for row in labels}
    store.sql(EDITS_IN_SQL.format(**ids), write=True)
    if folder.name in ("wordnet", "obo"):
        _train_the_ranker(store, ids)

    for number, rows in enumerate(ACCEPTANCES, start=1):
        lines = "\n".join(map(str.strip, rows.format(**ids).strip().splitlines()))
        Path("terms.csv").write_text(COLUMNS + lines)
        store.accept("terms.csv")
        if number == 4:
            store.place_batch([{"term": "maul", "definition": "a mallet"}], system="first-word")
        if number == 5:
            store.undo(4)

    _write_sheets(store, folder)
    _decide_in_the_app(store, folder, ids)


def _train_the_ranker(store: Store, ids: dict[str, str]) -> None:
    placed = [
        f"{kind} {word},a {kind} kind of {word},{ids[word]},attach\n"
        for kind in ("small", "large", "rare", "common", "dark", "pale")
        for word in ("cat", "lion", "dog", "coffee", "tool", "saw", "singer", "food", "pet")
    ]
    Path("placed.csv").write_text("term,definition,synset,operation\n" + "".join(placed))
    store.train_placements("placed.csv")


def _write_sheets(store: Store, folder: Path) -> None:
    Path("glossary.csv").write_text(GLOSSARY)
    unmarked = folder / "unmarked.csv"
    store.close()
    command = f"--db {store.path} place --file glossary.csv --system first-word -o {unmarked}"
    subprocess.run([sys.executable, "-m", "lexstore", *command.split()], check=True)
    rows = list(csv.DictReader(unmarked.read_text("utf-8-sig").splitlines()))
    with (folder / "marked.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(
            row | {"accept": "n" if row["term"] == "espresso" else "y"} for row in rows
        )


def _decide_in_the_app(store: Store, folder: Path, ids: dict[str, str]) -> None:
    """One decision is applied, one is in the store, and one is still in the journal beside it."""
    Path("app.csv").write_text(FOR_THE_APP)
    store.place_batch("app.csv", system="first-word")

    def post(url: str, route: str, body: object) -> Any:
        with urlopen(url.replace("/?", f"/{route}?"), json.dumps(body).encode()) as response:
            return json.load(response)

    def decide(url: str, item: int, parent: str) -> None:
        step = {"item": item, "accept": "yes", "relation": "hypernym", "target_id": ids[parent]}
        post(url, "steps", [step])

    with store.review() as server:
        decide(server.url, 0, "feline")
        post(server.url, "apply", post(server.url, "preview", None)["key"])
        decide(server.url, 1, "drink")
    with store.review() as server:
        decide(server.url, 2, "tool")
        shutil.copy(store.path, folder / "store.duckdb")
        shutil.copytree(f"{store.path}.decisions", folder / "store.duckdb.decisions")


def _results_of_undoing(folder: Path) -> dict[str, object]:
    """The rows after undoing each acceptance alone, or None if that is refused, and all of them."""
    results: dict[str, object] = {}
    for number in (1, 2, 3, 5, 6, 7, 8, None):
        with Store(shutil.copy(folder / "store.duckdb", "undone.duckdb")) as store:
            try:
                store.undo(number, all=number is None)
            except LexstoreError:
                results[str(number)] = None
                continue
            results[str(number or "all")] = {
                query: store.sql(f"{query} order by all").to_pylist() for query in RESULTS
            }
    return results
