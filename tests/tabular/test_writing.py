"""Rows in every format, and the file that -o leaves."""

import csv
import datetime
import json
import os
import subprocess
import sys
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

import duckdb
import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexstore.errors import LexstoreError
from lexstore.tabular import kinds
from lexstore.tabular.files import replacing
from lexstore.tabular.formats import write_rows
from lexstore.tabular.reader import read_table
from lexstore.tabular.rows import columns_of
from lexstore.tabular.terminal import aligned

FILE_FORMATS = ["csv", "tsv", "json", "jsonl", "parquet", "xlsx"]
AWKWARD = ["=1+1", "-ism", "+1", "@home", "'=x", "'tis", "<script>", "<r>x</r>", "007", "1e5",
           "O'Brien; --", "null", "TRUE", "café", '"quoted"', "a, b", "_x000D_",
           "http://x.y"]  # fmt: skip


@dataclass(frozen=True)
class Match:
    word: str
    score: float


@dataclass(frozen=True)
class Answer:
    term: str
    lemmas: tuple[str, ...]
    best: Match | None
    known: bool


ANSWERS = columns_of(
    Answer,
    [Answer("dog", ("dog", "hound"), Match("pet", 0.5), True), Answer("zz", (), None, False)],
)


def columns(names, records):
    return {name: [record[place] for record in records] for place, name in enumerate(names)}


@pytest.fixture
def written(capsys):
    def text(rows, format, **options):
        write_rows(rows, format, **options)
        return capsys.readouterr().out

    return text


@pytest.mark.parametrize("format", FILE_FORMATS)
def test_awkward_terms_come_back_unchanged(tmp_path, format):
    write_rows(pa.table({"term": AWKWARD, "gloss": AWKWARD}), output=tmp_path / f"out.{format}")
    fields = read_table(tmp_path / f"out.{format}", kinds.GLOSSARY).fields
    assert fields["term"].to_pylist() == fields["definition"].to_pylist() == AWKWARD


@pytest.mark.parametrize("format", FILE_FORMATS)
@settings(max_examples=40)
@given(
    st.lists(st.text("a1é'\"=-@,;|\t\n #<&", min_size=1).map(str.strip).filter(bool), min_size=1)
)
def test_any_text_comes_back_unchanged(tmp_path, format, notes):
    path = tmp_path / f"out.{format}"
    write_rows(
        columns(["term", "note", "pos"], [("dog", note, "n") for note in notes]), output=path
    )
    assert read_table(path, kinds.GLOSSARY, {"definition": ""}).extras["note"].to_pylist() == notes


def test_text_is_text_in_a_workbook(tmp_path):
    write_rows(
        columns(["term", "n"], [(term, 1) for term in AWKWARD]), output=tmp_path / "out.xlsx"
    )
    terms, numbers = openpyxl.load_workbook(tmp_path / "out.xlsx").active.iter_cols(min_row=2)
    assert {(cell.data_type, cell.hyperlink) for cell in terms} == {("s", None)}
    assert [cell.value for cell in terms][:10] == AWKWARD[:10]
    assert {cell.value for cell in numbers} == {1}


def test_no_csv_cell_is_a_formula_and_numbers_stay_numbers(written):
    rows = columns(["a", "b", "c", "d", "e"], [("=1+1", "-ism", "@x", "-5", -1e-07)])
    assert written(rows, "csv") == "a,b,c,d,e\n'=1+1,'-ism,'@x,-5,-1e-07\n"


@pytest.mark.parametrize("delimiter", ",\t")
@given(st.lists(st.tuples(st.text('ab,;"\t\n\r ').map("x".__add__), st.text('a"')), min_size=1))
def test_the_csv_module_reads_what_is_written(written, delimiter, records):
    text = written(columns(["a", "b"], records), "csv" if delimiter == "," else "tsv")
    parsed = csv.reader(text.splitlines(keepends=True), delimiter=delimiter)
    assert list(map(tuple, parsed)) == [("a", "b"), *records]


def test_nested_values(written, tmp_path):
    expected = [
        {
            "term": "dog",
            "lemmas": ["dog", "hound"],
            "best": {"word": "pet", "score": 0.5},
            "known": True,
        },
        {"term": "zz", "lemmas": [], "best": None, "known": False},
    ]
    for rows in (ANSWERS, pa.Table.from_pylist(expected)):
        assert json.loads(written(rows, "json")) == expected
        assert list(map(json.loads, written(rows, "jsonl").splitlines())) == expected
        assert written(rows, "tsv").splitlines()[1:] == [
            'dog\tdog; hound\t{"word": "pet", "score": 0.5}\ttrue',
            "zz\t\t\tfalse",
        ]
        write_rows(rows, output=tmp_path / "out.parquet")
        assert pq.read_table(tmp_path / "out.parquet").to_pylist() == expected


def test_values_that_json_lacks(written):
    table = pa.table(
        [[float("nan")], pa.array([0.1], "float32"), [Decimal("1.5")], [datetime.date(2020, 1, 2)]],
        ["x", "x", "100%", "day"],
    )
    assert written(table, "jsonl") == '{"x": null, "x_2": 0.1, "100%": 1.5, "day": "2020-01-02"}\n'


def test_unusual_sql_types(written):
    query = "select interval 90 minutes + interval 2 days as span, [0.1::float]::float[1] as vector"
    table = duckdb.sql(query).to_arrow_table()
    assert written(table, "csv") == "span,vector\n2 days 5400 seconds,[0.1]\n"
    with pytest.raises(LexstoreError, match="Cast its column to text"):
        written(duckdb.sql("select 'infinity'::date").to_arrow_table(), "csv")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_behind_standard_output(mini):
    command = [sys.executable, "-m", "lexstore", "--db", mini.path, "sql", "select 1"]
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1
    assert done.stderr == "Error: Cannot write standard output: No space left on device.\n"


def test_no_rows(written):
    assert written(columns_of(Match, []), "csv") == "word,score\n"
    assert written({}, "json") == "[]\n"
    assert written({}, "table") == ""


def test_answer_lines(written):
    rows = columns(["a", "b", "label"], [("-ism", 'a"b', True), ("x", "y", False)])
    assert written(rows, "semeval", semeval_delimiter=",") == '-ism,a"b,1\nx,y,0\n'
    with pytest.raises(LexstoreError, match="cannot hold 'a,b'"):
        written(columns(["a"], [("a,b",)]), "semeval", semeval_delimiter=",")


TABLE = columns(
    ["term", "score", "gloss"],
    [("寿司", 0.5, "rice with raw fish or with egg on top"), ("a\nb\x1b", 10.25, None)],
)


def test_a_table_in_a_pipe_has_one_line_for_each_row(written):
    assert written(TABLE, "table").splitlines() == [
        "term      score  gloss",
        "--------  -----  -------------------------------------",
        "寿司       0.50  rice with raw fish or with egg on top",
        "a\\nb\\x1b  10.25",
    ]


def test_a_table_in_a_terminal_wraps_or_stacks():
    assert aligned(TABLE, 44).splitlines()[2:4] == [
        "寿司       0.50  rice with raw fish or with",
        "                 egg on top",
    ]
    assert aligned(TABLE, 36).splitlines()[:5] == [
        "term   寿司",
        "score  0.50",
        "gloss  rice with raw fish or with",
        "       egg on top",
        "",
    ]


def test_plain_rows_need_no_slow_import():
    code = """if True:
        import sys
        import lexstore.cli.rows_command
        from lexstore.tabular.formats import write_rows
        for format in ("table", "csv", "tsv", "json", "jsonl"):
            write_rows({"a": [1]}, format)
        print(sorted({"pyarrow", "numpy", "rich", "xlsxwriter"} & set(sys.modules)))
    """
    assert subprocess.check_output([sys.executable, "-c", code], text=True).endswith("[]\n")


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    (path := tmp_path / "out.txt").write_text("old")
    with pytest.raises(LexstoreError, match="cannot hold"):
        write_rows(columns(["a"], [("fine",)] * 60_000 + [("a\tb",)]), "semeval", path)
    with pytest.raises(KeyboardInterrupt), replacing(path) as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("out.txt", "old")]


def test_a_replaced_file_keeps_its_permissions_and_its_links(tmp_path):
    (path := tmp_path / "out.csv").touch(0o600)
    (link := tmp_path / "link.csv").symlink_to(path)
    write_rows({"a": [1]}, output=link)
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("a\n1\n", 0o600)


def test_an_input_is_not_overwritten_under_any_name(tmp_path):
    (source := tmp_path / "in.xlsx").write_text("mine")
    (tmp_path / "soft.csv").symlink_to(source)
    os.link(source, tmp_path / "hard.csv")
    for name in ("in.xlsx", "soft.csv", "hard.csv"):
        for protected in (source, f"{source}#Sheet1"):
            with pytest.raises(LexstoreError, match="never overwritten"):
                write_rows(ANSWERS, output=tmp_path / name, protect=[None, protected])
    assert source.read_text() == "mine"


def test_no_store_is_overwritten(mini):
    for path in (mini.path, f"{mini.path}.wal"):
        with pytest.raises(LexstoreError, match="holds a database"):
            write_rows(ANSWERS, "csv", path)


@pytest.mark.parametrize(
    ("name", "message"),
    [("out.xls", "Add `format=`"), ("missing/out.csv", "there is no folder"), ("", "is a folder")],
)
def test_places_that_cannot_be_written(tmp_path, name, message):
    with pytest.raises(LexstoreError, match=message):
        write_rows(ANSWERS, output=tmp_path / name)


def test_a_cell_is_measured_in_the_units_that_a_spreadsheet_counts(tmp_path):
    fits = "😀" * 16_383 + "x"
    write_rows(columns(["a"], [(fits,)]), output=tmp_path / "out.xlsx")
    assert openpyxl.load_workbook(tmp_path / "out.xlsx").active["A2"].value == fits
    for rows in (
        columns(["a"], [(fits + "x",)]),
        columns(["a"], [([fits, ""],)]),
        columns([fits + "x"], []),
    ):
        with pytest.raises(LexstoreError, match="cell takes 32,767"):
            write_rows(rows, output=tmp_path / "out.xlsx")


def test_text_in_a_wrapped_table_is_not_markup():
    rows = columns(["gloss"], [("[bold]a[/] :smile: " + "word " * 9,)])
    assert "[bold]a[/] :smile:" in aligned(rows, 30)
