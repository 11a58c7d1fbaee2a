"""A file that cannot be read for certain is refused, with its line and a remedy."""

import gzip
import io
import json
import zipfile

import pyarrow as pa
import pytest
import xlsxwriter
from helpers import saved
from hypothesis import given, settings
from hypothesis import strategies as st

from lexstore import limits
from lexstore.cli.messages import in_command_terms
from lexstore.errors import LexstoreError
from lexstore.tabular import kinds, sources
from lexstore.tabular.formats import write_rows
from lexstore.tabular.reader import read_table

ALL_KINDS = [kind for kind in vars(kinds).values() if isinstance(kind, kinds.Kind)]
SAMPLE = pa.table(
    {
        "id": ["a", "b", "c"],
        "term": ["café", "=1+1", "dog"],
        "pos": ["n", None, "verb"],
        "definition": ['a "bar", of sorts', "two\nlines", "to follow"],
        "pages": [[1], [], None],
    }
)


def refusal(tmp_path, content, kind=kinds.GLOSSARY, **columns):
    path = saved(tmp_path / "input", content)
    with pytest.raises(LexstoreError) as raised:
        read_table(path, kind, columns)
    return str(raised.value).replace(str(path), "FILE")


def workbook(*sheets):
    with xlsxwriter.Workbook(data := io.BytesIO()) as book:
        for cells in sheets:
            sheet = book.add_worksheet()
            for place, value in cells.items():
                if value.startswith("="):
                    sheet.write_formula(place, value, value="#NAME?")
                else:
                    sheet.write(place, value)
    return data.getvalue()


@pytest.mark.parametrize(
    ("content", "start"),
    [
        ("", "FILE is empty"),
        ("Wort,Sinn\nHund,Tier", "FILE, line 1: a glossary needs a column for term"),
        ("dog: a pet\ncat: a pet", "FILE, line 1: a glossary needs a column for term"),
        ("term,pos\ndog,n\n,v", "FILE, line 3: the term is missing"),
        ("term,pos\n\nof,prep", "FILE, line 3: the pos 'prep' is not one of WordNet's"),
        ("term,gloss\ndog,a pet, a hound", "FILE, line 2: 'a hound' lies beyond"),
        ('term,gloss\ndog,"a pet\ncat,a pet', "FILE, line 2: a quote mark is opened"),
        ("id,term\n7,a\n8,b\n7,c", "FILE, line 4: the sense_id '7' is also that of line 2"),
        ("id,term\n2,a\n,b", "FILE, line 3: the sense_id is missing"),
        ("term,Term\na,b", "FILE has two columns called 'Term'"),
        ("term,text\ndog,a pet that barks", "FILE has no column called definition, but 'text'"),
        ("a\tnoun\t1\tx\nb noun 2 y\nc\tnoun\t3\tz", "FILE, line 2: the line has one cell"),
        ("term\nсобака".encode("cp1251"), "FILE is not text in an encoding"),  # noqa: RUF001
        ("term\nd\0g", "FILE, line 2: there is a NUL character"),
        ('{"term": "a"}\n{"term": }', "FILE, line 2: not valid JSON"),
        ('[{"term": "a"}, 3]', "FILE, record 2: this has no named fields"),
        ('[{"term": "\\ud800"}]', "FILE: some text is not valid Unicode"),
        ("[" * 100_000, "FILE, line 1: not valid JSON"),
        (b"\xd0\xcf\x11\xe0", "FILE is an old or password-protected Office file"),
        (workbook({"A1": "term", "A2": "=-ism"}), "FILE, row 2: the term '#NAME?' is a failed"),
        (workbook(*[{"A1": "term", "A2": "a"}] * 2), "FILE has a glossary on several sheets"),
        (workbook({"A1": "term", "XFD1048576": "x"}), "FILE cannot be read as an xlsx workbook"),
        ("term,gloss\na," + "x" * 20_001, "FILE, line 2: the definition 'xxx"),
        ("term\na\n" + "x" * 1_000_001, "FILE, line 3: the line is 1,000,001 characters"),
        ("term\na" + "," * 20_000, "FILE has 2 rows and 20,001 columns"),
    ],
    ids=lambda value: repr(value[:30]),
)
def test_glossaries(tmp_path, content, start):
    assert refusal(tmp_path, content).startswith(start)


def test_triples(tmp_path):
    assert "line 2: the label 'maybe'" in refusal(tmp_path, "a,b,c,1\na,b,c,maybe", kinds.TRIPLES)
    unknown_names = refusal(tmp_path, "bird1,bird2,x\na,b,c", kinds.TRIPLES)
    assert "--column concept1=NAME" in in_command_terms(unknown_names)
    assert "label is missing" in refusal(tmp_path, "a,b,c,1\na,b,c", kinds.LABELLED_TRIPLES)


def test_a_header_that_lacks_one_side_of_a_pair_is_not_read_as_a_pair(tmp_path):
    assert "needs a column for word1" in refusal(tmp_path, "word2,score\ncat,7", kinds.WORD_PAIRS)


def test_wrong_choices_of_column(tmp_path):
    assert "no column is called 'Wort'" in refusal(tmp_path, "term\na", term="Wort")
    assert "Its fields are sense_id, term" in refusal(tmp_path, "term\na", colour="term")


def test_a_missing_file(tmp_path):
    with pytest.raises(LexstoreError, match=r"Cannot read .*nowhere\.csv: No such file"):
        read_table(tmp_path / "nowhere.csv", kinds.GLOSSARY)


def test_what_expands_too_far_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_EXPANDED_BYTES", 2**20)
    monkeypatch.setattr(sources, "MAX_EXPANDED_BYTES", 2**20)
    text = b"term\n" + b"a\n" * 2**20
    with zipfile.ZipFile(archive := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as members:
        members.writestr("xl/worksheets/sheet1.xml", text)
    repeated = ["x" * 10_000] * 200
    write_rows(pa.table({"term": repeated}), output=tmp_path / "repeated.parquet")
    for content in (
        text,
        gzip.compress(text),
        archive.getvalue(),
        (tmp_path / "repeated.parquet").read_bytes(),
        workbook({f"A{row}": cell for row, cell in enumerate(repeated, start=1)}),
    ):
        assert refusal(tmp_path, content).startswith("FILE holds more than 1 MiB")


def read_or_refuse(path, kind):
    try:
        table = read_table(path, kind)
    except LexstoreError as error:
        assert path.name in str(error)
    else:
        assert table.fields.column_names == [field.name for field in kind.fields]
        assert table.fields.num_rows == len(table)
        table.fields.validate(full=True)
        table.extras.validate(full=True)


@pytest.fixture(params=["csv", "tsv", "json", "jsonl", "parquet", "xlsx"])
def sample_file(tmp_path, request):
    write_rows(SAMPLE, output=(path := tmp_path / f"sample.{request.param}"))
    return path


@settings(max_examples=60)
@given(st.lists(st.tuples(st.floats(0, 1), st.integers(0, 40), st.binary(max_size=4)), min_size=1))
def test_a_damaged_file_is_read_or_refused_by_name(sample_file, damage):
    path = sample_file.with_stem("damaged")
    content = bytearray(sample_file.read_bytes())
    for share, length, replacement in damage[:3]:
        start = int(share * len(content))
        content[start : start + min(length, len(replacement) or length)] = replacement
    path.write_bytes(content)
    read_or_refuse(path, kinds.GLOSSARY)


PIECES = [*'\n\n\n,,,\t\t;|" #[]{}:1-', "term", "noun", "id", "gloss", "word1", "word2", "attach"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=30), st.sampled_from(ALL_KINDS))
def test_any_jumble_of_cells_is_read_or_refused_by_name(tmp_path, pieces, kind):
    (path := tmp_path / "jumble").write_text("".join(pieces))
    read_or_refuse(path, kind)


JSON_VALUES = st.recursive(
    st.sampled_from([None, True, 1, 2**70, 0.5, "", "noun", "dog"]),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.sampled_from(["term", "Term", "pos", "id", ""]), inner, max_size=4)
    ),
    max_leaves=10,
)


@settings(max_examples=300)
@given(JSON_VALUES, st.sampled_from(ALL_KINDS))
def test_any_json_is_read_or_refused_by_name(tmp_path, value, kind):
    (path := tmp_path / "any.json").write_text(json.dumps(value))
    read_or_refuse(path, kind)
