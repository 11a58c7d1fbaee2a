"""Damaged files among the review app's waiting decisions."""

import json

import pytest

from lexstore.db import journal

DECISION = {"item": 0, "accept": "no", "similar_items": [], "similarities": []}
STEP = {"run_id": 1, "decided_at": "2026-01-02T03:04:05.000006", "decisions": [DECISION]}


def test_damaged_files_are_named_and_kept_and_the_rest_taken_in(mini, caplog):
    mini.place_batch([{"term": "kitten", "definition": "a young cat"}], system="first-word")
    step = STEP | mini.sql("select created_at::text as run_created_at from runs").to_pylist()[0]
    mini.close()
    journal.add(mini.path, "5", step)
    folder = mini.path.with_name("mini.duckdb.decisions")
    damaged = {
        "1.json": b"",
        "2.json": b"\0\xff\xfe",
        "3.json": json.dumps(step).encode()[:-9],
        "4.json": b"[]",
        "6.json": json.dumps(step | {"decided_at": "yesterday"}).encode(),
        "7.json": json.dumps(step | {"decisions": [DECISION | {"item": None}]}).encode(),
        "8.json": json.dumps(step | {"decisions": [DECISION | {"item": 2**40}]}).encode(),
    }
    files = damaged | {"._5.json": b"\0\5\x16\7Mac OS X"}
    for name, content in files.items():
        (folder / name).write_bytes(content)

    assert mini.sql("select accept from review_steps").to_pylist() == [{"accept": "no"}]
    mini.sql("create table mine as select 7", write=True)
    assert {file.name: file.read_bytes() for file in folder.iterdir()} == files
    assert [caplog.text.count(str(folder / name)) for name in files] == [1] * len(damaged) + [0]


@pytest.mark.parametrize("name", ["1.json", "._1.json"])
def test_such_a_file_makes_no_reading_command_write(mini, run, name):
    (folder := mini.path.with_name("mini.duckdb.decisions")).mkdir()
    (folder / name).touch()
    before = mini.path.read_bytes()
    assert "cat.n.01" in run(mini, "lookup", "cat").stdout
    assert mini.path.read_bytes() == before
