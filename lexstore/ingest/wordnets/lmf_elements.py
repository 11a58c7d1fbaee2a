"""Streaming a WN-LMF file into one flat table for each kind of element."""

import gzip
import hashlib
import lzma
import zlib
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.parsers import expat

import pyarrow as pa

from lexstore import limits
from lexstore.db.queries import table_of
from lexstore.errors import LexstoreError
from lexstore.ingest.wordnets.scratch import ROWS_PER_BATCH

BYTES_PER_STEP = 1 << 20
OPENERS: dict[bytes, Any] = {b"\x1f\x8b": gzip.open, b"\xfd7": lzma.open}

ATTRIBUTES = {
    "Lexicon": ("id", "label", "version", "license"),
    "LexiconExtension": ("id",),
    "LexicalEntry": ("id",),
    "Lemma": ("writtenForm", "partOfSpeech"),
    "Form": ("writtenForm",),
    "Sense": ("id", "synset", "n", "subcat", "dc:identifier"),
    "SenseRelation": ("relType", "target", "dc:type"),
    "Count": (),
    "SyntacticBehaviour": ("id", "subcategorizationFrame", "senses"),
    "Synset": ("id", "ili", "partOfSpeech", "members", "lexfile", "dc:subject"),
    "Definition": (),
    "Example": (),
    "SynsetRelation": ("relType", "target", "dc:type"),
}
WITH_TEXT = {"Count", "Definition", "Example"}


@dataclass(frozen=True)
class Elements:
    """Each table has the element's `number` in the file, its `parent`'s, its `line`, and then
    its attributes, or its `text`."""

    tables: dict[str, pa.Table]
    checksum: str


class _Collector:
    def __init__(self, source: Path) -> None:
        self.source = source
        self.rows: dict[str, list[tuple[Any, ...]]] = {name: [] for name in ATTRIBUTES}
        self.batches: dict[str, list[pa.RecordBatch]] = {name: [] for name in ATTRIBUTES}
        self.count = 0
        self.open_numbers = [0]
        self.text: list[str] = []
        self.text_row = (0, 0, 0)
        self.parser = expat.ParserCreate()
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self.start_root
        self.parser.EndElementHandler = self.end
        self.parser.EntityDeclHandler = self.refuse_entity
        self.parser.SkippedEntityHandler = self.refuse_entity

    def start_root(self, name: str, _: dict[str, str]) -> None:
        if name != "LexicalResource":
            raise self.error(f"the file starts with <{name}>, so it is not WN-LMF")
        self.open_numbers.append(0)
        self.parser.StartElementHandler = self.start

    def start(self, name: str, attributes: dict[str, str]) -> None:
        self.count = number = self.count + 1
        if (wanted := ATTRIBUTES.get(name)) is not None:
            row = (number, self.open_numbers[-1], self.parser.CurrentLineNumber)
            if name in WITH_TEXT:
                self.text, self.text_row = [], row
                self.parser.CharacterDataHandler = self.text.append
            else:
                self.rows[name].append((*row, *map(attributes.get, wanted)))
        self.open_numbers.append(number)

    def end(self, name: str) -> None:
        self.open_numbers.pop()
        if name in WITH_TEXT:
            self.parser.CharacterDataHandler = None
            self.rows[name].append((*self.text_row, " ".join("".join(self.text).split())))

    def refuse_entity(self, name: str, *_: object) -> None:
        """Entities are how a small XML file expands without bound, and WN-LMF needs none."""
        raise self.error(f"lexstore does not expand entities of a file's own, such as &{name};")

    def pack(self, least_rows: int) -> None:
        """Move rows into Arrow, which holds them in a tenth of the memory."""
        for name, rows in self.rows.items():
            if len(rows) >= least_rows:
                self.batches[name] += table_of(rows, _schema(name)).to_batches()
                rows.clear()

    def error(self, problem: str) -> LexstoreError:
        return damaged(self.source, self.parser.CurrentLineNumber, problem)


def read_elements(source: Path) -> Elements:
    collector, digest = _Collector(source), hashlib.sha256()
    try:
        for chunk in _chunks(source):
            digest.update(chunk)
            collector.parser.Parse(chunk)
            collector.pack(ROWS_PER_BATCH)
            if collector.count > limits.MAX_XML_ELEMENTS:
                raise LexstoreError(
                    f"{source} has more than {limits.MAX_XML_ELEMENTS:,} XML elements, which is "
                    "the limit. Check that it holds one wordnet."
                )
        collector.parser.Parse(b"", True)
    except expat.ExpatError as error:
        if not collector.count and error.lineno == 1:
            raise LexstoreError(
                f"{source} is not a wordnet that lexstore reads. Name a WN-LMF file (plain, gzip "
                "or xz) or a WNDB folder or zip; unpack a tar archive first."
            ) from error
        problem = f"broken XML: {expat.ErrorString(error.code)}"
        raise damaged(source, error.lineno, problem) from error
    except (LookupError, ValueError) as error:
        raise damaged(source, 1, f"the encoding cannot be read ({error})") from error
    collector.pack(1)
    tables = {
        name: pa.Table.from_batches(batches, _schema(name))
        for name, batches in collector.batches.items()
    }
    return Elements(tables, digest.hexdigest())


def damaged(source: Path, line: int, problem: str) -> LexstoreError:
    return LexstoreError(
        f"{source}, line {line}: {problem}. Correct the line, or fetch the wordnet again."
    )


def _chunks(source: Path) -> Iterator[bytes]:
    try:
        with (
            source.open("rb") as file,
            OPENERS.get(file.peek(2)[:2], nullcontext)(file) as unpacked,
        ):
            size = 0
            while chunk := unpacked.read(BYTES_PER_STEP):
                size += len(chunk)
                limits.check_expanded_size(str(source), size)
                yield chunk
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        raise LexstoreError(
            f"{source} cannot be read ({error}). Check the file, or fetch the wordnet again."
        ) from error


def _schema(name: str) -> pa.Schema:
    numbers = [(column, pa.int32()) for column in ("number", "parent", "line")]
    texts = ("text",) if name in WITH_TEXT else ATTRIBUTES[name]
    return pa.schema([*numbers, *((column, pa.string()) for column in texts)])
