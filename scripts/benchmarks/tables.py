"""Reading and writing tables, which every command does, beside the plainest library calls."""

import csv
import json
from functools import partial
from pathlib import Path

import openpyxl
import pyarrow as pa

from benchmarks.harness import Bench
from benchmarks.inputs import made_up_senses, made_up_triples
from benchmarks.table import Peer, row
from benchmarks.timing import seconds
from lexstore.ingest.glossaries.reader import read_glossary
from lexstore.tabular import kinds
from lexstore.tabular.formats import write_rows
from lexstore.tabular.reader import read_table


def run(bench: Bench) -> None:
    senses = made_up_senses(bench, 50_000)
    many = pa.concat_tables([senses] * 10).append_column("score", pa.array([0.125] * 500_000))
    for rows, suffix, name, write in (
        (many, "csv", "csv.writer", _write_csv),
        (many, "jsonl", "json.dumps", _write_json_lines),
        (senses, "xlsx", "openpyxl", _write_workbook),
    ):
        peer = Peer(name, loaded=seconds(partial(write, rows, bench.work / f"peer.{suffix}")))
        ours = partial(write_rows, rows, output=bench.work / f"rows.{suffix}")
        row(f"Write {len(rows):,} rows as {suffix}", peer, python=ours)
    triples, workbook = bench.file(made_up_triples(bench, 1_000_000)), bench.work / "rows.xlsx"
    for work, path, kind, name, read in (
        ("1,000,000 triples from csv", triples, kinds.TRIPLES, "csv.DictReader", _csv_rows),
        ("50,000 senses from xlsx", workbook, kinds.GLOSSARY, "openpyxl", _sheet_rows),
    ):
        peer = Peer(name, loaded=seconds(partial(read, path)))
        row(f"Read {work}", peer, python=partial(read_table, path, kind))
    entries = bench.work / "wiktionary.jsonl"
    entries.write_bytes((bench.data / "glossary" / "wiktionary.jsonl").read_bytes() * 300)
    peer = Peer("json.loads", loaded=seconds(partial(_json_lines, entries)))
    row("Read 3,000 Wiktionary entries", peer, python=partial(read_glossary, entries))


def _json_lines(path: Path) -> object:
    with path.open(encoding="utf-8") as file:
        return list(map(json.loads, file))


def _csv_rows(path: Path) -> object:
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def _sheet_rows(path: Path) -> object:
    return list(openpyxl.load_workbook(path, read_only=True).active.values)


def _write_csv(rows: pa.Table, path: Path) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(zip(*rows.to_pydict().values(), strict=True))


def _write_json_lines(rows: pa.Table, path: Path) -> None:
    path.write_text("".join(json.dumps(each) + "\n" for each in rows.to_pylist()))


def _write_workbook(rows: pa.Table, path: Path) -> None:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for record in zip(*rows.to_pydict().values(), strict=True):
        sheet.append(record)
    book.save(path)
