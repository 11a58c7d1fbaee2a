"""The review app's server: who may use it, and where its decisions go."""

import json
import signal
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlsplit

import duckdb
import pytest
from miniature import synset_id
from other_systems import only_on_linux, refuse_to_replace_open_files

from lexstore import LexstoreError, Store
from lexstore.web import server as server_module

pytestmark = pytest.mark.slow

FELINE = {"accept": "yes", "relation": "hypernym", "target_id": synset_id("feline.n")}


def ask(url, path, body=None, headers=None, query=None):
    address = urlsplit(url)
    connection = HTTPConnection(address.netloc)
    target = f"{path}?{address.query if query is None else query}"
    sent = None if body is None else json.dumps(body)
    connection.request("POST" if sent else "GET", target, sent, headers or {})
    response = connection.getresponse()
    content = response.read()
    connection.close()
    is_json = response.getheader("Content-Type") == "application/json"
    return response.status, json.loads(content) if is_json else content


def decided(store):
    return store.sql("select term from review_decisions")["term"].to_pylist()


def files_beside(store):
    return {path.name for path in store.path.parent.glob("mini.duckdb?*")} - {"mini.duckdb.lock"}


def test_only_its_own_page_with_the_token_is_answered(placed):
    with placed.review() as server:
        own = urlsplit(server.url).netloc
        assert own.startswith("127.0.0.1:")
        assert ask(server.url, "/", headers={"Origin": f"http://{own}"})[0] == 200
        for path, body in (("/", None), ("/rows", None), ("/steps", [FELINE | {"item": 0}])):
            for query in ("", "token=wrong", "token=%C3%A9"):
                assert ask(server.url, path, body, query=query)[0] == 403
            for headers in (
                {"Host": "example.test"},
                {"Host": "localhost.example.test"},
                {"Origin": "http://example.test"},
                {"Origin": "http://127.0.0.1:1"},
                {"Origin": "null"},
            ):
                assert ask(server.url, path, body, headers)[0] == 403
    assert decided(placed) == []


def test_faulty_decisions_are_refused(placed):
    with placed.review() as server:
        for decision in ({"item": 6}, {"item": 0, "accept": "yes"}, {"item": 0, "term": " "}, 3):
            assert ask(server.url, "/steps", [decision])[0] == 400
    assert decided(placed) == []


def test_refusals_at_the_start(placed, run):
    assert "no run 7" in run(placed, "review", "--run", 7, status=1).stderr
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert "cannot be used" in run(placed, "review", "--port", port, status=1).stderr
    placed.path.chmod(0o444)
    with pytest.raises(LexstoreError, match="read-only"):
        placed.review()


def test_other_commands_and_tools_work_meanwhile_and_see_the_decisions(placed, start_command):
    placed.close()
    process, url = start_command(placed)
    with duckdb.connect(placed.path, read_only=True) as tool:
        ask(url, "/steps", [FELINE | {"item": 0}])
        assert decided(placed) == ["leopard"]
        placed.accept([{"term": "doggo", "same_as": "dog.n.01"}])
        assert tool.execute("select count(*) from runs").fetchall() == [(1,)]
    ask(url, "/steps", [FELINE | {"item": 1}])
    process.send_signal(signal.SIGTERM)
    assert process.wait() == 0
    assert files_beside(placed) == set()
    assert decided(placed) == ["leopard", "jaguar"]


def test_the_next_command_takes_in_what_a_killed_server_left(placed, start_command):
    placed.close()
    process, url = start_command(placed)
    ask(url, "/steps", [FELINE | {"item": 0}])
    decided_at, _ = ask(url, "/steps", [FELINE | {"item": 1}])[1]["steps"][-1]
    ask(url, "/undo", decided_at)
    process.kill()
    process.wait()
    placed.path.with_name("mini.duckdb.decisions").joinpath("9.part").write_text('{"run_')
    placed.lookup("cat")
    assert files_beside(placed) == set()
    assert decided(placed) == ["leopard"]


def test_decisions_reach_the_file_while_the_server_runs(placed, monkeypatch):
    monkeypatch.setattr(server_module, "SECONDS_BETWEEN_SAVES", 0)
    with placed.review() as server:
        ask(server.url, "/steps", [FELINE | {"item": 0}])
        for _ in range(200):
            if files_beside(placed):
                time.sleep(0.1)
        assert files_beside(placed) == set()


def test_decisions_on_a_removed_run_do_not_pass_to_the_next_of_its_number(placed):
    with placed.review() as server, Store(placed.path) as other:
        ask(server.url, "/steps", [FELINE | {"item": 0}])
        other.remove_run(1)
        other.place_batch([{"term": "tea", "definition": "a hot drink"}], system="duluth2")
        ask(server.url, "/steps", [FELINE | {"item": 0}])
    assert decided(placed) == []


def test_a_removed_run_is_named_as_the_cause(placed):
    with placed.review() as server:
        placed.remove_run(1)
        server._session.refresh()
        assert b"Run 1 has been removed" in ask(server.url, "/rows")[1]
        assert b"Run 1 has been removed" in ask(server.url, "/preview", [])[1]


def test_the_sheet_can_be_accepted(placed, tmp_path, caplog):
    at_row = {"item": 1, "accept": "yes", "relation": "same_as", "target_item": 0}
    others = [{"item": 2, "accept": "no"}, {"item": 3, "accept": "skip"}]
    with placed.review() as server:
        ask(server.url, "/steps", [FELINE | {"item": 0, "term": "=panther"}, at_row, *others])
        (tmp_path / "sheet.xlsx").write_bytes(ask(server.url, "/decisions.xlsx")[1])
    accepted = placed.accept(tmp_path / "sheet.xlsx")
    assert accepted["term"].to_pylist() == ["=panther", "jaguar"]
    assert accepted["target"].to_pylist() == ["feline.n.01", "=panther.n.01"]
    assert "does not use" not in caplog.text


def test_only_what_was_shown_is_applied(placed):
    with placed.review() as server:
        ask(server.url, "/steps", [FELINE | {"item": 0}])
        key = ask(server.url, "/preview", [])[1]["key"]
        ask(server.url, "/steps", [FELINE | {"item": 1}])
        assert b"have changed" in ask(server.url, "/apply", key)[1]
    assert len(placed.acceptances()) == 0


@only_on_linux
def test_it_saves_and_applies_where_an_open_file_cannot_be_replaced(placed, monkeypatch):
    refuse_to_replace_open_files(monkeypatch)
    with placed.review() as server:
        ask(server.url, "/rows")
        ask(server.url, "/steps", [FELINE | {"item": 0}])
        key = ask(server.url, "/preview", [])[1]["key"]
        assert ask(server.url, "/apply", key)[0] == 200
        ask(server.url, "/steps", [FELINE | {"item": 1}])
    assert files_beside(placed) == set()
    assert decided(placed) == ["leopard", "jaguar"]
    assert placed.hypernyms("leopard")[0].name == "feline.n.01"


def test_no_thread_outlives_the_server(placed):
    before = set(threading.enumerate())
    with placed.review() as server:
        ask(server.url, "/rows")
    assert set(threading.enumerate()) <= before


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_signals_amid_requests_end_it_cleanly(placed, start_command, capfd, how):
    placed.close()
    # A background job ignores SIGINT, and its children would too unless it has a handler.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    process, url = start_command(placed)
    ask(url, "/steps", [FELINE | {"item": 0}])

    def keep_asking():
        while process.poll() is None:
            with suppress(OSError, HTTPException):
                ask(url, "/preview", [])

    with ThreadPoolExecutor(4) as pool:
        for _ in range(4):
            pool.submit(keep_asking)
        try:
            for _ in range(3):
                time.sleep(0.2)
                process.send_signal(how)
            assert process.wait(60) == 0
        finally:
            process.kill()
    assert "Traceback" not in capfd.readouterr().err
    assert decided(placed) == ["leopard"]


def apply(server):
    status, preview = ask(server.url, "/preview", [])
    assert status == 200, preview
    return ask(server.url, "/apply", preview["key"])[1]


def test_a_row_that_was_decided_in_the_app_stays_out_of_the_rest_of_its_run(placed):
    elsewhere = FELINE | {"item": 1, "target_id": synset_id("tool.n")}
    with placed.review() as server:
        ask(server.url, "/steps", [{"item": 0, "accept": "no"}, elsewhere])
    taken = placed.accept(run=1, all=True)["term"].to_pylist()
    assert taken and not {"leopard", "jaguar"} & {*taken}


def test_a_later_sheet_holds_when_the_app_applies_something_else(placed):
    with placed.review() as server:
        ask(server.url, "/steps", [FELINE | {"item": 0}])
        assert apply(server)["undo"] == f"lexstore undo 1 --db {placed.path}"
        (row,) = placed.sql("select term, definition from accepted_senses").to_pylist()
        placed.accept([row | {"parent": "feline; pet"}])
        ask(server.url, "/steps", [FELINE | {"item": 1}])
        apply(server)
    assert [above.name for above in placed.hypernyms("leopard")] == ["feline.n.01", "pet.n.01"]
    assert placed.lookup("jaguar")


def test_a_place_that_was_undone_is_named_by_its_row(placed):
    (id,) = placed.accept([{"term": "big cat", "parent": "feline"}])["synset_id"].to_pylist()
    with placed.review() as server:
        ask(server.url, "/steps", [FELINE | {"item": 0, "target_id": id}])
        placed.undo(all=True)
        placed.accept([{"term": "small cat", "parent": "feline"}])
        assert b"the place of leopard" in ask(server.url, "/preview", [])[1]
