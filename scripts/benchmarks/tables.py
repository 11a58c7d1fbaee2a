"""Reading and writing tables, ingesting a dictionary, and the review loop."""

import csv
import json
import tempfile
from functools import partial
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

import openpyxl
import pyarrow as pa

from benchmarks.harness import Bench, seconds
from benchmarks.inputs import as_file, made_up_senses, made_up_triples
from lexstore.export.formats import write_rows
from lexstore.ingest.tables import kinds
from lexstore.ingest.tables.reader import read_table

LMF = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.0.dtd">
<LexicalResource xmlns:dc="http://purl.org/dc/elements/1.1/">
<Lexicon id="new" label="New" language="en" email="" license="" version="1">{}</Lexicon>
</LexicalResource>
"""


def run(bench: Bench) -> None:
    _files(bench)
    for count in (1, 5_000, 50_000):
        _review(bench, made_up_senses(bench, count))


def _files(bench: Bench) -> None:
    triples = as_file(bench, made_up_triples(bench, 1_000_000))
    read = partial(read_table, triples, kinds.TRIPLES)
    bench.compare(
        "Read 1,000,000 triples", "Python", read, "csv.DictReader", partial(_csv_rows, triples)
    )

    senses = made_up_senses(bench, 50_000)
    many = pa.concat_tables([senses] * 10).append_column("score", pa.array([0.125] * 500_000))
    for rows, suffix, peer_name, peer in (
        (many, "csv", "csv.writer", _write_csv),
        (many, "jsonl", "json.dumps", _write_json_lines),
        (senses, "xlsx", "openpyxl", _write_workbook),
    ):
        ours = partial(write_rows, rows, output=bench.work / f"rows.{suffix}")
        theirs = partial(peer, rows, bench.work / f"peer.{suffix}")
        bench.compare(f"Write {len(rows):,} rows as {suffix}", "Python", ours, peer_name, theirs, 2)

    workbook = bench.work / "rows.xlsx"
    read = partial(read_table, workbook, kinds.GLOSSARY)
    bench.compare(
        "Read 50,000 senses from xlsx",
        "Python",
        read,
        "openpyxl",
        partial(_sheet_rows, workbook),
        2,
    )


def _review(bench: Bench, senses: pa.Table) -> None:
    """`wn` only stores the senses. Accepting also brings the closure and the indexes up to date."""
    size = f"{len(senses):,} sense{'s' if len(senses) > 1 else ''}"
    wn_add = _wn_add(bench, senses)
    with bench.copy_of_store("review") as store:
        file = as_file(bench, senses)
        ingest = bench.command("ingest", "dictionary", file, "--name", "d", store=store)
        bench.compare(f"Ingest a dictionary of {size}", "command", ingest, "wn.add", wn_add, 1)

        run_id = store.place_batch(senses, system="random")["run_id"][0]
        accept = bench.command("accept", "--run", run_id, "--all", store=store)
        bench.compare(f"Accept {size}", "command", accept, "wn.add", wn_add, 1)


def _wn_add(bench: Bench, senses: pa.Table) -> float:
    """Seconds that `wn` takes to load the senses, once they have been written as WN-LMF."""
    rows = list(enumerate(senses.to_pylist()))
    entries = (
        f'<LexicalEntry id="e{n}"><Lemma writtenForm={quoteattr(row["term"])} '
        f'partOfSpeech="{row["pos"]}"/><Sense id="w{n}" synset="s{n}"/></LexicalEntry>'
        for n, row in rows
    )
    synsets = (
        f'<Synset id="s{n}" ili="" partOfSpeech="{row["pos"]}">'
        f"<Definition>{escape(row['definition'])}</Definition>"
        '<SynsetRelation relType="hypernym" target="s0"/></Synset>'
        for n, row in rows
    )
    (path := bench.work / "senses.xml").write_text(
        LMF.format("".join([*entries, *synsets])), "utf-8"
    )
    with tempfile.TemporaryDirectory() as folder:
        add = f"wn.config.data_directory = {folder!r}; wn.add({str(path)!r}, progress_handler=None)"
        return seconds(bench.python("-c", f"import wn; {add}"), 1)


def _csv_rows(path: Path) -> object:
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def _sheet_rows(path: Path) -> object:
    return list(openpyxl.load_workbook(path, read_only=True).active.values)


def _write_csv(rows: pa.Table, path: Path) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(zip(*rows.to_pydict().values(), strict=True))


def _write_json_lines(rows: pa.Table, path: Path) -> None:
    path.write_text("".join(json.dumps(row) + "\n" for row in rows.to_pylist()))


def _write_workbook(rows: pa.Table, path: Path) -> None:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in zip(*rows.to_pydict().values(), strict=True):
        sheet.append(row)
    book.save(path)
