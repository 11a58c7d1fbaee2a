from dataclasses import dataclass

import duckdb
import pyarrow as pa
import pytest

from lexstore import LexstoreError
from lexstore.placement import place
from lexstore.runs.batch import run_batch
from lexstore.runs.saved import save_run
from lexstore.runs.system import System

ITEMS = pa.table({"item": range(10), "term": list("abcdefghij")})
answered = []


@dataclass(frozen=True)
class Shouting(System):
    name: str = "shouting"
    chunk_size: int = 3
    suffix: str = "!"

    def answer(self, db, items):
        if items["item"][0].as_py() == 6 and "interrupt" in answered:
            raise KeyboardInterrupt
        answered.extend(items["item"].to_pylist())
        loud = [term.upper() + self.suffix for term in items["term"].to_pylist()]
        return pa.table({"item": items["item"], "loud": loud})


@pytest.fixture
def interrupted(mini):
    answered[:] = ["interrupt"]
    with pytest.raises(KeyboardInterrupt):
        run_batch(mini._db, Shouting(), ITEMS)
    answered.clear()
    return mini


def test_an_interrupted_batch_resumes_and_tidies_up(interrupted):
    found = run_batch(interrupted._db, Shouting(), ITEMS)
    assert "".join(found["loud"].to_pylist()) == "A!B!C!D!E!F!G!H!I!J!"
    assert answered == [6, 7, 8, 9]
    assert not list(interrupted.path.parent.glob("*.batches"))


def test_a_chunk_cut_short_is_answered_again(interrupted):
    (first,) = interrupted.path.parent.glob("*.batches/*/0.arrow")
    first.write_bytes(first.read_bytes()[:-20])
    run_batch(interrupted._db, Shouting(), ITEMS)
    assert answered == [0, 1, 2, 6, 7, 8, 9]


@pytest.mark.parametrize("changed", ["settings", "items", "wordnet"])
def test_nothing_is_resumed_that_might_now_be_answered_otherwise(interrupted, changed):
    if changed == "wordnet":
        interrupted.sql("update synsets set gloss = 'x' where name = 'cat.n.01'", write=True)
    system = Shouting(suffix="?" if changed == "settings" else "!")
    items = ITEMS.set_column(1, "term", [list("zbcdefghij")]) if changed == "items" else ITEMS
    run_batch(interrupted._db, system, items)
    assert answered == list(range(10))


def test_a_finished_batch_outlasts_a_tool_that_takes_the_store(mini, monkeypatch, caplog):
    senses = [{"term": "x", "definition": "a cat"}, {"term": "y", "definition": "a dog"}]
    tools = []

    def take_the_store_first(db, run, **rows):
        db.close()
        tools.append(duckdb.connect(db.path))
        return save_run(db, run, **rows)

    with monkeypatch.context() as patch:
        patch.setattr(place, "save_run", take_the_store_first)
        with pytest.raises(LexstoreError, match=r"held for writing.*answers are kept"):
            mini.place_batch(senses, system="first-word")
    tools[0].close()
    assert mini.place_batch(senses, system="first-word").num_rows == 2
    assert "2 of 2 rows were answered before" in caplog.text
