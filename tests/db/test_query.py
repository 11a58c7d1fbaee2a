import json

import pytest

from lexstore import LexstoreError, Store


@pytest.mark.parametrize(
    "query",
    [
        "delete from synsets",
        "create table mine as select 1",
        "select 1; drop view gloss_tokens",
        "copy (select 1) to '{path}' (format csv)",
        "explain analyze copy (select 1) to '{path}' (format csv)",
        "/* déjà vu */ explain (analyze) copy (select 1) to '{path}' (format csv)",
        "use memory; detach store; attach '{path}' as store; delete from store.synsets",
    ],
)
def test_sql_cannot_change_the_store_unless_asked_to(mini, query):
    before = mini.path.read_bytes()
    with pytest.raises(LexstoreError, match="write=True"):
        mini.sql(query.format(path=mini.path))
    assert mini.path.read_bytes() == before


def test_a_write_is_all_or_nothing(mini):
    mini.sql("create table mine as select 1 as n", write=True)
    with pytest.raises(LexstoreError, match="nonsense"):
        mini.sql("insert into mine values (2); select nonsense", write=True)
    assert mini.sql("from mine").to_pylist() == [{"n": 1}]


@pytest.mark.parametrize(
    "query",
    [
        "drop table runs",
        "create or replace macro tokenize(x) as x",
        "select 1; commit",
        "delete from sql_objects",
        "delete from alembic_version",
        "drop table sql_objects",
    ],
)
def test_a_write_cannot_break_what_lexstore_needs(mini, query):
    with pytest.raises(LexstoreError):
        mini.sql(query, write=True)
    assert mini.sql("select tokenize('A b') as words, count(*) as runs from runs").to_pylist() == [
        {"words": ["a", "b"], "runs": 0}
    ]


def test_editing_the_wordnet_refreshes_what_is_derived_from_it(mini):
    mini.sql("delete from relations where relation = 'hypernym'", write=True)
    assert mini.sql("from hypernym_closure").num_rows == 1


def test_temporary_tables_do_not_outlive_the_query(mini):
    assert mini.sql("create temp table synsets as select 1; from synsets").num_rows == 1
    assert mini.sql("from synsets").num_rows == 32


def test_parameters_stay_text(mini):
    assert mini.sql("select ? as t", ["O'Brien; --"])["t"].to_pylist() == ["O'Brien; --"]


def test_the_command_reads_standard_input_and_reports_errors(mini, run):
    query = "select count(*) as n from synsets"
    assert json.loads(run(mini, "sql", "-", "--format", "json", input=query).stdout) == [{"n": 32}]
    assert "syntax error" in run(mini, "sql", "selec 1", status=1).stderr


def test_runs_are_listed_and_removed_with_their_answers(mini, run):
    for _ in range(2):
        mini.place_batch([{"term": "x", "definition": "a cat"}], system="first-word")
    run(mini, "remove", "run", 1)
    listed = json.loads(run(mini, "runs", "--format", "json").stdout)
    assert [row["run_id"] for row in listed] == [2]
    assert mini.sql("select run_id from placements").to_pylist() == [{"run_id": 2}]
    assert "no run 1" in run(mini, "remove", "run", 1, status=1).stderr


def test_lexstores_working_tables_never_hide_a_users(mini):
    mini.sql("create table answers as select 42 as answer", write=True)
    mini.place("mog", "a small feline", system="first-word")
    assert mini.sql("from answers").to_pylist() == [{"answer": 42}]


def test_a_users_foreign_key_stops_a_write_with_a_message(mini):
    mini.accept([{"term": "kitten", "parent": "cat"}])
    mini.sql("create table notes (id text references synsets (id))", write=True)
    mini.sql("insert into notes select id from synsets", write=True)
    with pytest.raises(LexstoreError, match="a table of yours has a foreign key"):
        mini.undo()
    assert mini.lookup("kitten")


def test_the_answers_of_a_run_deleted_in_sql_do_not_join_the_next_run(mini):
    mini.place_batch([("kitten", "n", "cat that is young")], system="first-word")
    mini.sql("delete from runs", write=True)
    mini.place_batch([("puppy", "n", "dog that is young")], system="first-word")
    assert mini.sql("from placement_results")["term"].to_pylist() == ["puppy"]


def test_a_folder_is_not_called_a_damaged_store(tmp_path):
    with pytest.raises(LexstoreError, match="not a lexstore store"):
        Store(tmp_path).info()


def test_a_query_can_be_explained(mini):
    plan = mini.sql("/* déjà vu */ explain analyze select count(*) from synsets")
    assert plan["explain_key"].to_pylist() == ["analyzed_plan"]


@pytest.mark.parametrize("source", ["'mine.csv'", "'m*.csv'", "mine.csv"])
def test_the_output_never_replaces_a_file_that_the_query_reads(mini, run, tmp_path, source):
    (tmp_path / "mine.csv").write_text("n\n1\n2\n")
    refused = run(mini, "sql", f"from {source} limit 1", "-o", "mine.csv", status=1, cwd=tmp_path)
    assert "never overwritten" in refused.stderr
    assert (tmp_path / "mine.csv").read_text() == "n\n1\n2\n"


@pytest.mark.parametrize("command", ["", "sql", "ingest", "ingest dictionary", "remove run"])
def test_help_shows_no_type_beside_a_flag(mini, run, command):
    page = run(mini, *command.split(), "--help").stdout
    assert "--help" in page
    assert "bool" not in page
