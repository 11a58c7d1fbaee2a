"""Streaming a WN-LMF file into one flat table for each kind of element."""

import hashlib
import io
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal
from xml.parsers import expat

import msgspec
import pyarrow as pa
from xopen import xopen

from lexstore import limits
from lexstore.db.queries import table_of
from lexstore.errors import LexstoreError
from lexstore.ingest.files import explaining_read_errors
from lexstore.ingest.wordnets.contents import damaged

# Parsing a megabyte at a time was 20% slower.
BYTES_PER_STEP = 1 << 18

METADATA = """
    dc:contributor dc:coverage dc:creator dc:date dc:description dc:format dc:identifier
    dc:publisher dc:relation dc:rights dc:source dc:subject dc:title dc:type
    status note confidenceScore
"""
# For each element: the columns of its table, and its other attributes, which are kept as they are.
ATTRIBUTES = {
    "Lexicon": ("id label version license language", f"email url citation logo {METADATA}"),
    "LexiconExtension": ("id", ""),
    "Requires": ("id ref version", "url"),
    "LexicalEntry": ("id index", METADATA),
    "Lemma": ("writtenForm partOfSpeech", "script"),
    "Form": ("id writtenForm", "script"),
    "Pronunciation": ("text", "variety notation phonemic audio"),
    "Tag": ("text", "category"),
    "Sense": ("id synset n subcat dc:identifier", f"lexicalized adjposition {METADATA}"),
    "SenseRelation": ("relType target dc:type", METADATA),
    "Count": ("text", ""),
    "SyntacticBehaviour": ("id subcategorizationFrame senses", ""),
    "Synset": ("id ili partOfSpeech members lexfile dc:subject", f"lexicalized {METADATA}"),
    "Definition": ("text language", METADATA),
    "ILIDefinition": ("text", METADATA),
    "Example": ("text language", METADATA),
    "SynsetRelation": ("relType target dc:type", METADATA),
}
WITH_TEXT = {name for name, (columns, _) in ATTRIBUTES.items() if "text" in columns.split()}
PLACE = dict.fromkeys(["number", "parent", "line"], "int32")
SCHEMAS = {
    name: pa.schema(PLACE | dict.fromkeys(columns.split(), "string"))
    for name, (columns, _) in ATTRIBUTES.items()
}
OTHER_ATTRIBUTES = pa.schema({"number": "int32", "attribute": "string", "value": "string"})
OTHER_INFLECTIONS = pa.schema(dict.fromkeys(["pos", "form", "base"], "string"))


class Elements:
    """A file's elements. Each has its `number` in the file, its `parent`'s, and its `line`.

    `tables` has one table for each kind of element, `other_attributes` and `other_inflections`.
    `left_out` counts the elements and attributes that no table holds.
    """

    def __init__(self, source: Path, content: bytes) -> None:
        self.left_out: Counter[str] = Counter()
        self.digest = hashlib.sha256()
        self._source = source
        self._rows: dict[str, list[dict[str, Any]]] = defaultdict(list)
        self._batches: dict[str, list[pa.RecordBatch]] = defaultdict(list)
        self._other_attributes: list[tuple[int, str, str]] = []
        self._other_inflections: list[tuple[str, str, str]] = []
        self._count = 0
        self._open: list[dict[str, Any]] = []
        self._text: list[str] = []
        self._parser = expat.ParserCreate()
        self._parser.buffer_text = True
        self._parser.StartElementHandler = self._start_root
        self._parser.EndElementHandler = self._end
        self._parser.ProcessingInstructionHandler = self._instruction
        self._parser.EntityDeclHandler = self._refuse_entity
        self._parser.SkippedEntityHandler = self._refuse_entity
        self._parse(content)
        self.tables = {n: pa.Table.from_batches(self._batches[n], SCHEMAS[n]) for n in SCHEMAS}
        self.tables["other_attributes"] = table_of(self._other_attributes, OTHER_ATTRIBUTES)
        self.tables["other_inflections"] = table_of(self._other_inflections, OTHER_INFLECTIONS)

    def _parse(self, content: bytes) -> None:
        try:
            for chunk in _unpacked_chunks(self._source, content):
                self.digest.update(chunk)
                self._parser.Parse(chunk)
                self._pack()
            self._parser.Parse(b"", True)
        except expat.ExpatError as error:
            if not self._open and not self._count and error.lineno == 1:
                raise LexstoreError(
                    f"{self._source} is not a wordnet that lexstore reads. Name a WN-LMF file "
                    "(plain, gzip or xz) or a WNDB folder or archive."
                ) from error
            raise self._error(f"broken XML: {expat.ErrorString(error.code)}") from error
        except (LookupError, ValueError) as error:
            raise self._error(f"the encoding cannot be read ({error})") from error
        self._pack()

    def _start_root(self, name: str, _: dict[str, str]) -> None:
        if name != "LexicalResource":
            raise self._error(f"the file starts with <{name}>, so it is not WN-LMF")
        self._open.append({"number": 0})
        self._parser.StartElementHandler = self._start

    def _start(self, name: str, row: dict[str, Any]) -> None:
        self._count = row["number"] = self._count + 1
        row["parent"] = self._open[-1]["number"]
        row["line"] = self._parser.CurrentLineNumber
        self._open.append(row)
        if name in WITH_TEXT:
            self._text = []
            self._parser.CharacterDataHandler = self._text.append

    def _end(self, name: str) -> None:
        row = self._open.pop()
        self._rows[name].append(row)
        if name in WITH_TEXT:
            self._parser.CharacterDataHandler = None
            row["text"] = " ".join("".join(self._text).split())

    def _instruction(self, target: str, content: str) -> None:
        """lexstore's export gives an inflection this way if its base form has no entry."""
        if target != "lexstore-inflection":
            return
        try:
            row = msgspec.json.decode(content, type=tuple[Literal["n", "v", "a", "r"], str, str])
        except msgspec.DecodeError as error:
            raise self._error("an inflection is not a list of pos, form and base") from error
        self._other_inflections.append(row)

    def _refuse_entity(self, name: str, *_: object) -> None:
        """Entities are how a small XML file expands without bound, and WN-LMF needs none."""
        raise self._error(f"lexstore does not expand entities of a file's own, such as &{name};")

    def _pack(self) -> None:
        """Move rows into Arrow, which holds them in a tenth of the memory."""
        if self._count > limits.MAX_XML_ELEMENTS:
            raise LexstoreError(
                f"{self._source} has more than {limits.MAX_XML_ELEMENTS:,} XML elements, which is "
                "the limit. Check that it holds one wordnet."
            )
        self._rows.pop("LexicalResource", None)
        for name, rows in self._rows.items():
            if name not in ATTRIBUTES:
                self.left_out[f"<{name}>"] += len(rows)
                continue
            schema = SCHEMAS[name]
            self._batches[name].append(pa.record_batch(pa.array(rows, pa.struct(schema))))
            for key in sorted(set().union(*rows).difference(schema.names)):
                found = [(row["number"], key, row[key]) for row in rows if key in row]
                if key in ATTRIBUTES[name][1].split():
                    self._other_attributes += found
                else:
                    self.left_out[f"{key} of <{name}>"] += len(found)
        self._rows.clear()

    def _error(self, problem: str) -> LexstoreError:
        return damaged(self._source, self._parser.CurrentLineNumber, problem)


def _unpacked_chunks(source: Path, content: bytes) -> Iterator[bytes]:
    with explaining_read_errors(source), xopen(io.BytesIO(content), "rb", threads=0) as unpacked:
        while chunk := unpacked.read(BYTES_PER_STEP):
            limits.check_expanded_size(str(source), unpacked.tell())
            yield chunk
