"""Every command runs to its end once, on the miniature wordnet."""

import json
import shlex
import shutil

import pytest
from helpers import commands
from miniature import SYNSETS, write_wndb
from translated import SPANISH, give_ilis

from lexstore import Store
from lexstore.cli.rows_command import RowsCommand
from lexstore.export.postgres import publish
from lexstore.web.server import ReviewServer

COMMANDS = {" ".join(path): command for path, command in commands()}
ARGUMENTS = {
    "lookup": "dogs",
    "search": "feline",
    "related": "dog.n.01",
    "shortest-path": "cat dog.n.01",
    "similarity": "cat dog",
    "synonyms": "dog",
    "antonyms": "good",
    "derived-forms": "singer",
    "best-lemma": "teeth",
    "translate": "dog --to es",
    "overlap": "soft fur",
    "profile": "other --gloss-size 5",
    "profiles": "",
    "encode": "",
    "cosine": "lion cat --embeddings toy",
    "neighbours": "lion --embeddings toy",
    "place": "tiger 'a striped feline'",
    "review": "--no-browser",
    "accept": "--run 1 --all",
    "undo": "",
    "acceptances": "",
    "edit": "lion.n.01 --parent pet.n.01",
    "discriminate": "lion cat mane",
    "contrast": "lion cat",
    "sql": "'from synsets'",
    "info": "",
    "runs": "",
    "export": "exported",
    "publish": "postgresql://unused",
    "report": "-o report.html",
    "ingest wordnet": "wndb",
    "ingest taxonomy": "tree.csv",
    "ingest dictionary": "senses.csv --name other",
    "ingest translations": "spanish.tab",
    "ingest embeddings": "vectors.txt --name other",
    "ingest information-content": "counts.dat",
    "evaluate placements": "senses.csv --system duluth4",
    "evaluate sweep": "senses.csv --size 5",
    "evaluate attributes": "triples.csv --system def",
    "train placements": "senses.csv",
    "train attributes": "triples.csv --system def-sim --embeddings toy",
    "remove run": "1",
    "remove dictionary": "cats",
    "remove translations": "es",
    "remove embeddings": "toy",
    "remove information-content": "",
    "remove profile": "mine",
    "remove model": "def-sim --embeddings toy",
}

FILES = {
    "senses.csv": "term,definition,synset,operation\n"
    + "".join(f"wildcat {n},a wild feline,feline.n.01,attach\n" for n in range(10)),
    "triples.csv": "concept1,concept2,attribute,label\nlion,cat,roar,1\ncat,lion,roar,0\n",
    "vectors.txt": "lion 1 0\ncat 1 1\nroar 0 1\nmane 1 2\nfur 2 1\n",
    "tree.csv": "term,parent\nfruit,\napple,fruit\n",
    "spanish.tab": SPANISH,
    "counts.dat": "wnver::abc\n"
    + "".join(f"{n}{key[-1]} 1\n" for n, (key, *_) in enumerate(SYNSETS, 1) if key[-1] in "nv"),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory, mini_path):
    """The input files, and a store that holds one of everything that a command can remove."""
    folder = tmp_path_factory.mktemp("commands")
    write_wndb(folder / "wndb")
    for name, text in FILES.items():
        (folder / name).write_text(text, "utf-8")
    with Store(shutil.copy(mini_path, folder / "full.duckdb")) as store:
        give_ilis(store)
        store.ingest_translations(folder / "spanish.tab")
        store.ingest_dictionary(folder / "senses.csv", "cats")
        store.ingest_embeddings(folder / "vectors.txt", "toy")
        store.ingest_information_content(folder / "counts.dat")
        store.profile("mine")
        store.train_attributes(folder / "triples.csv", systems="def-sim", embeddings="toy")
        store.accept([{"term": "doggo", "same_as": "dog.n.01"}])
        store.place_batch(dictionary="cats")
    return folder


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_succeeds_and_writes_its_rows(name, run, folder, tmp_path, monkeypatch):
    assert name in ARGUMENTS, f"Add a case for `lexstore {name}` to ARGUMENTS."
    monkeypatch.setattr(ReviewServer, "wait", lambda server: None)
    # test_publish.py has the tests that need a PostgreSQL server.
    monkeypatch.setattr(publish, "publish", lambda *_: [publish.PublishedTable("synsets", 1, 1)])
    store = Store(tmp_path / "store.duckdb")
    if name not in ("ingest wordnet", "ingest taxonomy"):
        shutil.copy(folder / "full.duckdb", store.path)
    arguments = [*name.split(), *shlex.split(ARGUMENTS[name])]
    if isinstance(COMMANDS[name], RowsCommand):
        assert json.loads(run(store, *arguments, "--format", "json", cwd=folder).stdout)
    else:
        assert run(store, *arguments, cwd=folder).stderr
