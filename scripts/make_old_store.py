"""Write the stores of a released version that the tests of the upgrade open, and their sheets.

They are made once and committed. Run this with the Python of an install of that version's commit,
which is a6856da for 0.1.0 and 22720f7 for 0.2.0:

    git worktree add ../old a6856da && python -m venv ../old/.venv
    ../old/.venv/bin/pip install -e ../old
    ../old/.venv/bin/python scripts/make_old_store.py ../old tests/db/release_0_1_0
"""

import csv
import lzma
import os
import runpy
import shlex
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path
from typing import Any

from old_stores import write_archive

from lexstore import Store

# Version 0.1.0 dropped quotations from definitions, and kept the credits of examples in them.
GLOSSES = {
    "pet.n": 'a tame animal (usually called "dear" rather than "beast") kept at home',
    "mane.n": 'long hair on the neck; "his mane shook"; "a golden mane"- Old Ballad',
    "sundae.n": 'ice cream topped with fruit as in "cherry sundae"; "she ate a sundae"',
}
TRAITS = {
    "lion": "mane tawny claws",
    "cat": "fur soft small",
    "saw": "teeth wood",
    "coffee": "hot beans roasted",
}
INPUTS = {
    "first.csv": "term,pos,definition\nkitten,n,a young cat\nmocha,n,coffee with chocolate\n",
    "second.csv": "term,pos,definition\npuppy,n,a young dog\n",
    "merge.csv": "term,definition,synset,operation\nmoggy,a cat,cat.n.01,merge\n",
    "own.csv": "id,term,definition,synset,operation\n"
    "a,tabby,a striped cat,kitten.n.01,attach\nb,maul,a hammer,tool.n.01,attach\n"
    "c,brew,a coffee,coffee.n.01,merge\n",
    "moved.csv": "id,term,definition,synset,operation,accept\n"
    "a,tabby,a striped cat,cat.n.01,merge,yes\nb,maul,a hammer,tool.n.01,attach,no\n"
    "c,brew,a coffee,drink.n.01,attach,yes\n",
    "placed.csv": "term,definition,synset,operation\n"
    + "".join(
        f"{kind} {word},a {kind} kind of {word},{word}.n.01,attach\n"
        for kind in ("small", "large", "rare", "common", "dark", "pale")
        for word in ("cat", "lion", "dog", "coffee", "tool", "saw", "singer", "food", "tooth")
    ),
    "triples.csv": "concept1,concept2,attribute,label\n"
    + "".join(
        f"{owner},{other},{trait},1\n{other},{owner},{trait},0\n"
        for owner, traits in TRAITS.items()
        for trait in traits.split()
        for other in ("singer", "sundae", "person")
    ),
    "toy.txt": "cat 1 0 1\ndog 1 1 0\nlion 2 0 1\n",
}
COMMANDS = """
    ingest wordnet wndb
    ingest dictionary first.csv --name menu
    ingest embeddings toy.txt --name toy
    train placements placed.csv
    train attributes triples.csv --system learned --system sub
    place --file first.csv --system first-word -o accepted-sheet.csv
    place --file second.csv --system first-word -o waiting-sheet.csv
    discriminate --file triples.csv
    accept accepted-sheet.csv
    accept merge.csv --all
    accept own.csv --all
    accept moved.csv
    encode
    sql --write "create table notes as select id, 'mine' as note from synsets where pos = 'v'"
    sql --write "create view noted as select name, note from notes join synsets using (id)"
"""


def mark_all_rows(sheet: Path) -> None:
    rows = list(csv.DictReader(sheet.read_text("utf-8-sig").splitlines()))
    with sheet.open("w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(row | {"accept": "y"} for row in rows)


def write_first_store(miniature: dict[str, Any], target: Path) -> None:
    synsets = [(*s[:3], GLOSSES.get(s[0], s[3]), s[4]) for s in miniature["SYNSETS"]]
    miniature["write_wndb"](Path("wndb"), synsets)
    for name, text in INPUTS.items():
        Path(name).write_text(text)
    for command in map(shlex.split, COMMANDS.strip().splitlines()):
        subprocess.run([sys.executable, "-m", "lexstore", "--db", "old.db", *command], check=True)
        if "-o" in command:
            mark_all_rows(Path(command[-1]))
            shutil.copy(command[-1], target)
    with Store("old.db") as store:
        store.profile("mine", min_word_length=4)
    (target / "store.duckdb.xz").write_bytes(lzma.compress(Path("old.db").read_bytes(), preset=9))


def main(checkout: Path, target: Path) -> None:
    miniature = runpy.run_path(str(checkout / "tests" / "miniature.py"))
    target.mkdir(exist_ok=True)
    if version("lexstore") == "0.1.0":
        write_first_store(miniature, target)
    else:
        write_archive(miniature, target / "stores.tar.xz")


if __name__ == "__main__":
    folders = [Path(argument).resolve() for argument in sys.argv[1:]]
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        main(*folders)
