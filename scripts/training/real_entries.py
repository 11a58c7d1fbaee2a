"""Entries of real dictionaries, with the places that a language model gave them in WordNet 3.0.

model_labelled_entries.tsv holds the labels and no text. An entry's id finds its text:

- foldoc: the id in the data folder's glossary/computing-unlabelled.csv, for its first paragraph;
- envo: the term's id in the data folder's taxonomy/envo.obo;
- gcide and jargon: where the entry starts, and where the sense starts and ends, in bytes, in the
  unpacked dictionary of Debian 12's dict-gcide or dict-jargon.
"""

import csv
import gzip
import random
import re
from pathlib import Path

from training.examples import Example

from lexstore.db.database import Database

LABELS = Path(__file__).with_name("model_labelled_entries.tsv")
DICTD_FOLDER = Path("/usr/share/dictd")
# What a user might give as the domain of each source. Many give none.
DOMAINS = {
    "foldoc": ["computing", "computing", "computer science", "software", "IT", None, None],
    "jargon": ["computing", "hacker slang", None],
    "envo": ["environment", "environmental science", "ecology", None, None],
    "gcide": ["general", "science", "law", "history", *[None] * 16],
}

Texts = dict[str, tuple[str, str]]


def real_entries(db: Database, data: Path) -> dict[str, list[Example]]:
    """The examples of each source."""
    with LABELS.open(encoding="utf-8") as file:
        labels = list(csv.DictReader(file, delimiter="\t"))
    texts = _computing(data / "glossary" / "computing-unlabelled.csv")
    texts |= _ontology(data / "taxonomy" / "envo.obo")
    for source in ("gcide", "jargon"):
        texts |= _dictd(source, [row["id"] for row in labels if row["source"] == source])
    ids = dict(db.read().execute("select name, id from synsets").fetchall())
    chance = random.Random(0)
    examples: dict[str, list[Example]] = {source: [] for source in DOMAINS}
    for row in labels:
        term, definition = texts[row["id"]]
        synset_ids = [ids[name] for name in row["synsets"].split()]
        example = Example(
            term,
            synset_ids[0][-1].replace("s", "a"),
            " ".join(definition.split()),
            "merge" if row["operation"] == "merge" else "attach",
            synset_ids,
            domain=chance.choice(DOMAINS[row["source"]]),
            is_individual=row["operation"] == "instance",
        )
        examples[row["source"]].append(example)
    return examples


def _computing(path: Path) -> Texts:
    with path.open(encoding="utf-8", newline="") as file:
        return {
            row["id"]: (row["term"], re.split(r"\n\s*\n", row["definition"].strip())[0])
            for row in csv.DictReader(file)
        }


def _ontology(path: Path) -> Texts:
    stanza = r'^id: (\S+)\nname: (.*)\n(?:.+\n)*?def: "((?:[^"\\]|\\.)*)"'
    found = re.findall(stanza, path.read_text("utf-8"), re.MULTILINE)
    return {id: (term, definition) for id, term, definition in found}


def _dictd(name: str, ids: list[str]) -> Texts:
    content = gzip.decompress((DICTD_FOLDER / f"{name}.dict.dz").read_bytes())
    texts = {}
    for id in ids:
        entry, start, end = map(int, id.split(":"))
        heading = content[entry:start].decode(errors="replace").strip()
        term = re.split(r" \\|\n", heading)[0].strip()
        texts[id] = term, content[start:end].decode(errors="replace")
    return texts
