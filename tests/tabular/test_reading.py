"""Files as people really have them give the same rows as clean ones."""

import csv
import gzip
import io
import json
import sys
from collections import namedtuple

import duckdb
import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import saved
from hypothesis import given
from hypothesis import strategies as st

from lexstore.errors import LexstoreError
from lexstore.tabular import kinds
from lexstore.tabular.decoding import decode
from lexstore.tabular.reader import read_table
from lexstore.tabular.records import from_records

DETAILS = [field.name for field in kinds.DETAILS]
HEADER = ["term", "pos", "definition"]
ROWS = [
    ["café", "n", "a small restaurant, often with a terrace; a bar"],
    ["007", "n", 'a spy known as "Bond"'],
    ["null", "a", "having no legal force"],
    ["NA", "v", "to leave a field empty"],
]
EXPECTED = [(str(number), *row) for number, row in enumerate(ROWS, start=1)]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]


def delimited(rows=(HEADER, *ROWS), **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return text.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def parquet(records):
    pq.write_table(pa.Table.from_pylist(records), data := io.BytesIO())
    return data.getvalue()


def tuples(table):
    names = [name for name in table.fields.column_names if name not in DETAILS]
    return [tuple(row.values()) for row in table.fields.select(names).to_pylist()]


VARIANTS = {
    "clean": delimited(),
    "tabs": delimited(delimiter="\t"),
    "tabs, unquoted": "\n".join(map("\t".join, [HEADER, *ROWS])),
    "semicolons": delimited(delimiter=";"),
    "declared separator": "sep=;\n" + delimited(delimiter=";"),
    "all quoted": delimited(quoting=csv.QUOTE_ALL),
    "spaces around quotes": delimited(quoting=csv.QUOTE_ALL).replace('","', '" , "'),
    "windows line ends": delimited(lineterminator="\r\n"),
    "old mac line ends": delimited(lineterminator="\r"),
    "byte-order mark": delimited().encode("utf-8-sig"),
    "utf-16": delimited(delimiter="\t", lineterminator="\r\n").encode("utf-16"),
    "windows-1252": delimited().encode("cp1252"),
    "decomposed accents": delimited().replace("é", "e\u0301"),
    "titles": delimited([["Glossary of terms"], ["Owner", "Sales", "draft"], [], HEADER, *ROWS]),
    "blank rows": delimited([[], HEADER, ["", "", ""], *ROWS[:2], [" "], *ROWS[2:], []]),
    "joined files": delimited([HEADER, *ROWS[:2], HEADER, *ROWS[2:]]),
    "comments": delimited([["# May"], HEADER, *ROWS[:2], ["# June"], *ROWS[2:]]),
    "stray spaces": delimited([[f" {cell}\xa0 " for cell in row] for row in [HEADER, *ROWS]]),
    "other names": delimited([["Head word", "Part of Speech", "MEANING (English)"], *ROWS]),
    "other order": delimited([row[::-1] for row in [HEADER, *ROWS]]),
    "trailing separators": delimited([[*row, "", ""] for row in [HEADER, *ROWS]]),
    "no header": delimited(ROWS),
    "markdown": "\n".join(f"| {' | '.join(row)} |" for row in [HEADER, ["---"] * 3, *ROWS]),
    "code fence": f"```csv\n{delimited()}```\n",
    "gzip": gzip.compress(delimited().encode()),
    "json": json.dumps(RECORDS),
    "json, code fence": f"```json\n{json.dumps(RECORDS)}\n```\n",
    "json, wrapped": json.dumps({"version": 2, "entries": RECORDS}, indent=2),
    "json, by column": json.dumps({name: [r[name] for r in RECORDS] for name in HEADER}),
    "json, arrays": json.dumps([HEADER, *ROWS]),
    "json, mixed case": json.dumps([{k.upper(): v for k, v in RECORDS[0].items()}, *RECORDS[1:]]),
    "json lines": "\n\n".join(map(json.dumps, RECORDS)),
    "parquet": parquet(RECORDS),
    "xlsx": workbook(Terms=[HEADER, *ROWS]),
    "xlsx, indented": workbook(Terms=[["Title"], [], *[[None, *r] for r in [HEADER, *ROWS]]]),
    "xlsx, second sheet": workbook(About=[["Read me"]], Terms=[HEADER, *ROWS]),
}


@pytest.fixture
def read(tmp_path):
    def read_content(content, kind=kinds.GLOSSARY, **columns):
        path = saved(tmp_path / "input", content)
        return read_table(path, kind, columns)

    return read_content


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_variant_gives_the_clean_rows(read, variant):
    table = read(VARIANTS[variant])
    assert tuples(table) == EXPECTED
    assert table.extras.num_columns == 0


@pytest.mark.parametrize("variant", ["utf-16", "xlsx", "parquet"])
def test_standard_input(monkeypatch, variant):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(VARIANTS[variant])))
    assert tuples(read_table("-", kinds.GLOSSARY)) == EXPECTED


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff")))
def test_utf_8_is_never_taken_for_something_else(text):
    assert decode("input", text.encode()) == text


def test_short_chinese_text_is_read_as_utf_8(read):
    term = "户雷脯惧户雷脯惧户"
    assert tuples(read(f"term,pos\n{term},noun\ncafé,noun\n"))[0][1] == term


@pytest.mark.parametrize(
    ("written", "pos"),
    [("N", "n"), ("n.", "n"), ("Noun", "n"), ("(n)", "n"), ("NNP", "n"), ("v.t.", "v"),
     ("verb (informal)", "v"), ("Adj.", "a"), ("s", "a"), ("adv", "r"), ("-", None), ("N/A", None)],
)  # fmt: skip
def test_parts_of_speech(read, written, pos):
    assert tuples(read(f"term,pos\ndog,{written}")) == [("1", "dog", pos, None)]


def test_labels(read):
    labels = ["1", "Yes", "TRUE", "1.0", "1E+00", "0", "no", "False", ""]
    table = read("".join(f"a,b,c,{label}\n" for label in labels), kinds.TRIPLES)
    assert table.fields["label"].to_pylist() == [True] * 5 + [False] * 3 + [None]


def test_a_quote_mark_in_a_task_14_definition_is_only_a_character(read):
    definitions = ['"opens only', '"wholly quoted"', 'closes only"', '"ab" then more', '6" long']
    lines = [f"word\tnoun\tt.{n}\t{text}\thttp://x" for n, text in enumerate(definitions)]
    table = read("\n".join(lines))
    assert table.fields["definition"].to_pylist() == definitions
    assert table.fields["sense_id"].to_pylist() == ["t.0", "t.1", "t.2", "t.3", "t.4"]
    assert table.extras.to_pydict() == {"source": ["http://x"] * 5}


def test_a_task_14_file_saved_again_by_a_spreadsheet(read):
    rows = [[term, "noun", f"t.{term}", text, "http://x"] for term, _, text in ROWS]
    for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_ALL):
        table = read(delimited(rows, delimiter="\t", quoting=quoting))
        assert table.fields["definition"].to_pylist() == [row[2] for row in ROWS]


def test_stray_quote_marks_in_a_tsv_file_do_not_join_rows(read):
    table = read('term\tdefinition\nfoot\t"twelve inches\ninch\ta length of 1"\n')
    assert table.fields["definition"].to_pylist() == ['"twelve inches', 'a length of 1"']


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("term\tnoun\tt.1\ta word with a meaning\nword\tnoun\tt.2\ta unit", ["term", "word"]),
        ("dog\ncat\nword\nfox\n", ["dog", "cat", "word", "fox"]),
        ("Word\ndog\nword\n", ["dog", "word"]),
        ("term,definition\nterm,a word\nword,definition\n", ["term", "word"]),
        ("term,definition\n#hashtag,a tag\n---,a long dash\n", ["#hashtag", "---"]),
        ("dog\ta pet that barks\ncat\ta pet\n", ["dog", "cat"]),
    ],
)
def test_rows_that_resemble_headers_are_kept(read, text, terms):
    assert read(text).fields["term"].to_pylist() == terms


def test_a_triple_that_holds_a_column_name_is_kept(read):
    table = read("face,body,feature\ndog,cat,bark\n", kinds.TRIPLES)
    assert table.fields["attribute"].to_pylist() == ["feature", "bark"]


def test_lines_count_titles_blanks_and_line_breaks_in_cells(read, caplog):
    table = read('Title\n\nterm,definition\na,"two\nlines"\n\nb,one line\n')
    assert table.lines.tolist() == [4, 7]
    assert table.where(1).endswith("input, line 7")
    assert "skipped line 1" in caplog.text


def test_ids_and_extra_columns_come_back_in_input_order(read):
    table = read("ID,Term,Score,Owner,Owner\n02,b,007,x,\n01,a,NA,y,z\n")
    assert table.fields["sense_id"].to_pylist() == ["02", "01"]
    assert table.given == {"sense_id", "term"}
    answers = pa.table({"item": [0, 0, 1], "score": [0.9, 0.1, 0.5]})
    assert table.with_extras(answers).to_pydict() == {
        "item": [0, 0, 1],
        "score": [0.9, 0.1, 0.5],
        "input_Score": ["007", "007", "NA"],
        "Owner": ["x", "x", "y"],
        "Owner_2": [None, None, "z"],
    }


def test_columns_chosen_by_name_or_number(read):
    expected = [("1", "Hund", None, "ein Tier")]
    assert tuples(read("Wort,Sinn\nHund,ein Tier", term="wort", gloss="Sinn")) == expected
    assert tuples(read("ein Tier,Hund", term=2, definition=1)) == expected
    assert tuples(read("term,term,gloss\nx,Hund,ein Tier", term=2)) == expected
    table = read("id,term\n5,a\n5,b", sense_id="")
    assert table.fields["sense_id"].to_pylist() == ["1", "2"]
    assert table.extras.to_pydict() == {"id": ["5", "5"]}


def test_numbers_in_a_workbook_read_as_they_are_shown(read):
    table = read(workbook(Terms=[["id", "term"], [1, 747], [2, 2.5]]))
    assert tuples(table) == [("1", "747", None, None), ("2", "2.5", None, None)]


def test_a_merged_cell_belongs_to_every_row_beside_it(read):
    rows = [["term", "gloss"], ["bank", "a slope"], [None, "a lender"]]
    book = openpyxl.load_workbook(io.BytesIO(workbook(Terms=rows)))
    book.active.merge_cells("A2:A3")
    book.save(data := io.BytesIO())
    assert read(data.getvalue()).fields["term"].to_pylist() == ["bank", "bank"]


def test_a_sheet_is_chosen_after_a_hash(tmp_path):
    (tmp_path / "book.xlsx").write_bytes(workbook(A=[["term"], ["a"]], B=[["term"], ["b"]]))
    assert tuples(read_table(f"{tmp_path}/book.xlsx#b", kinds.GLOSSARY)) == [("1", "b", None, None)]


def test_the_other_kinds(read):
    assert tuples(read("t.1\tdog#n#1\ta\nt.2\tcat#n#1\tMerge\nt.3\t\t", kinds.PLACEMENT_KEY)) == [
        ("t.1", "dog#n#1", "attach"),
        ("t.2", "cat#n#1", "merge"),
        ("t.3", None, None),
    ]
    assert tuples(read("word;gold;op\npup;dog.n.01;m", kinds.KEYED_GLOSSARY)) == [
        ("1", "pup", None, None, "dog.n.01", "merge")
    ]
    assert tuples(read("gas\tsubstance\nleg\tpart\tobject", kinds.ATTRIBUTE_CATEGORIES)) == [
        ("gas", ["substance"]),
        ("leg", ["part", "object"]),
    ]
    for header in ("", "Word 1,Word 2,mean\n", "a,b,mean\n"):
        pairs = read(header + "left,right,7.5\na,b,1\n", kinds.WORD_PAIRS)
        assert tuples(pairs) == [("left", "right"), ("a", "b")]
        assert pairs.extras.column(0).to_pylist() == ["7.5", "1"]


@pytest.mark.parametrize(
    "source",
    [
        RECORDS,
        iter(RECORDS),
        [tuple(row) for row in ROWS],
        [(term, text, pos) for term, pos, text in ROWS],
        [namedtuple("Entry", HEADER)(*row) for row in ROWS],
        pa.Table.from_pylist(RECORDS),
        pa.Table.from_pylist(RECORDS).cast(pa.schema(dict.fromkeys(HEADER, pa.string_view()))),
        pa.table({n: pa.array([r[n] for r in RECORDS]).dictionary_encode() for n in HEADER}),
    ],
)
def test_python_data(source):
    assert tuples(read_table(source, kinds.GLOSSARY)) == EXPECTED


def test_python_data_keeps_the_types_of_extra_columns():
    table = read_table(duckdb.sql("select 7 as id, 'dog' as word, [1, 2] as pages"), kinds.GLOSSARY)
    assert tuples(table) == [("7", "dog", None, None)]
    assert table.extras.to_pydict() == {"pages": [[1, 2]]}


def test_nested_text_as_polars_holds_it():
    tags = pa.array([["x"]], pa.large_list(pa.string_view()))
    table = read_table(pa.table({"term": ["a"], "tags": tags}), kinds.GLOSSARY)
    assert table.with_extras(pa.table({"item": [0, 0]}))["tags"].to_pylist() == [["x"], ["x"]]


def test_short_python_rows():
    assert tuples(read_table([("dog", "pet")], kinds.GLOSSARY)) == [("1", "dog", None, "pet")]
    sparse = read_table([("dog", "pet"), ("cat", None)], kinds.GLOSSARY)
    assert sparse.fields["definition"].to_pylist() == ["pet", None]
    assert read_table(["word", "dog"], kinds.GLOSSARY).fields["term"].to_pylist() == ["word", "dog"]
    assert tuples(read_table([("a", "b", "c", True)], kinds.TRIPLES)) == [("a", "b", "c", True)]
    assert tuples(read_table([], kinds.TRIPLES)) == []
    pairs = [("a", "b"), ("c", "d")]
    assert tuples(read_table(pairs, kinds.WORD_PAIRS)) == pairs


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_frames(library):
    frame = pytest.importorskip(library).DataFrame(RECORDS)
    assert tuples(read_table(frame[::-1][::-1], kinds.GLOSSARY)) == EXPECTED


@pytest.mark.parametrize(
    ("text", "kind", "reading"),
    [
        ("first,second,trait\nlion,cat,mane", kinds.TRIPLES, "was read as data"),
        ("left,right\nlion,cat", kinds.WORD_PAIRS, "was read as data"),
        ("a,b\nlion,cat", kinds.WORD_PAIRS, "was read as the header"),
        ("name\ndog", kinds.GLOSSARY, "was read as the header"),
        ("Stichwort\nHund", kinds.GLOSSARY, "was read as data"),
    ],
)
def test_a_first_line_that_could_be_a_header_or_data_is_reported(read, caplog, text, kind, reading):
    read(text, kind)
    (record,) = caplog.records
    assert record.levelname == "WARNING"
    first_line = text.partition("\n")[0].replace(",", ", ")
    assert f"line 1: {first_line!r} {reading}" in record.message


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("lion,cat,mane,yes", kinds.TRIPLES),
        ("word1,word2,attribute\nlion,cat,mane", kinds.TRIPLES),
        ("word1,word2\nlion,cat", kinds.WORD_PAIRS),
        ("lion,cat,7.5", kinds.WORD_PAIRS),
        ("lion.n.01,cat.n.01", kinds.WORD_PAIRS),
        ("dog,noun", kinds.GLOSSARY),
        ("dog,a pet that barks", kinds.GLOSSARY),
        ("term,pos\ndog,n", kinds.GLOSSARY),
        ("name,owner\ndog,me", kinds.GLOSSARY),
    ],
)
def test_a_first_line_that_is_plainly_one_or_the_other_is_not(read, caplog, text, kind):
    assert len(read(text, kind)) == 1
    assert not caplog.records


def test_a_header_above_it_keeps_a_term_that_looks_like_one(read):
    assert read("term\nname\ndog").fields["term"].to_pylist() == ["name", "dog"]


def test_another_reader_hands_over_records_with_their_lines():
    records = [{"term": "dog", "pos": "noun"}, {"term": "of", "pos": "prep"}]
    with pytest.raises(LexstoreError, match=r"terms\.obo, line 19: the pos 'prep'"):
        read_table(from_records("terms.obo", records, "line", [12, 19]), kinds.GLOSSARY)


def test_a_bad_value_in_an_optional_column_leaves_the_other_rows_alone(tmp_path, caplog):
    path = saved(tmp_path / "terms.csv", "term,synonyms\nfen,#NAME?\nbog,mire\n")
    assert read_table(path, kinds.GLOSSARY).fields["synonyms"].to_pylist() == [None, ["mire"]]
    assert "line 2: the synonyms '#NAME?' is a failed formula" in caplog.text


def test_comments_may_stand_right_above_a_header_of_one_column(tmp_path):
    path = saved(tmp_path / "terms.csv", "# Exported today\nterm\nfen\nbog\n")
    assert read_table(path, kinds.GLOSSARY).fields["term"].to_pylist() == ["fen", "bog"]
