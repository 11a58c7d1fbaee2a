"""Recognising file formats that lexstore cannot read as tables, so that the error can name them."""

import re

from lexstore.errors import LexstoreError

COPY = "Copy its rows into a spreadsheet, and save that as xlsx or CSV"
SAVE = "Save it as xlsx or CSV"
UNPACK = "Unpack it, and name the file inside"
SIGNATURES = {
    rb"%PDF-": ("a PDF", COPY),
    rb"\{\\rtf": ("an RTF document", COPY),
    rb"PK\x03\x04.{26}mimetype.{0,40}opendocument\.spreadsheet": ("an ODS spreadsheet", SAVE),
    rb"PK\x03\x04.{26}mimetype.{0,40}opendocument": ("an OpenDocument file", COPY),
    rb"PK\x03\x04.*word/document\.xml": ("a Word document (docx)", COPY),
    rb"PK\x03\x04(?!.*xl/work).*PK\x05\x06": ("a zip archive", UNPACK),
    rb"\xd0\xcf\x11\xe0": (
        "an old or password-protected Office file",
        "Save it as plain xlsx or CSV",
    ),
    rb"\xfd7zXZ|BZh\d1AY|\x28\xb5\x2f\xfd": ("compressed with xz, bzip2 or Zstandard", UNPACK),
    rb"SQLite format 3\0|.{8}DUCK.\0": ("a database", "Export its table as CSV"),
}
TERMBASE = ("a TBX termbase", "Load it with `Store.ingest_dictionary()`, and place its terms")
XML_ROOTS = {
    "html": ("an HTML page", COPY),
    "ontology": ("OWL/XML", "Save it as RDF/XML or Turtle"),
    "lexicalresource": ("a WN-LMF wordnet", "`Store.ingest_wordnet()` loads one into a new store"),
    "martif": TERMBASE,
    "tbx": TERMBASE,
    "workbook": ("an Excel 2003 XML workbook", SAVE),
}
XML_START = re.compile(
    rb"[\xef\xbb\xbf\xff\xfe\s]*"
    rb"(?P<prolog>(?:(?><\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>)\s*)*)"
    rb"<(?:[\w.-]+:)?(?P<root>[\w.-]+)[\s/>]",
    re.DOTALL | re.IGNORECASE,
)


def xml_root(data: bytes) -> str | None:
    """The first element's name, in lower case. A table whose first cell has a tag is not XML."""
    # Without their zero bytes, UTF-16's tags read as ASCII.
    start, end = (part.replace(b"\0", b"") for part in (data[:100_000], data[-200:]))
    if not (found := XML_START.match(start)):
        return None
    root = found["root"].decode().lower()
    is_closed = end.rstrip().lower().endswith(f"{root}>".encode())
    return root if found["prolog"] or (is_closed and len(root) > 2) or root == "html" else None


def refuse_document(name: str, data: bytes) -> None:
    known = [said for start, said in SIGNATURES.items() if re.match(start, data, re.DOTALL)]
    if root := xml_root(data):
        known.append(XML_ROOTS.get(root, (f"XML that starts with <{root}>", "Export it as CSV")))
    if known:
        format, remedy = known[0]
        raise LexstoreError(f"{name} is {format}, which cannot be read here. {remedy}.")
