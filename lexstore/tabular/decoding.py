"""Turning the bytes of a user's file into text."""

import re

from charset_normalizer import CharsetMatch, from_bytes

from lexstore.errors import LexstoreError
from lexstore.progress import warn

# In order of preference. Left to rank every code page, the detector reads the few accents of an
# English file as Czech or Japanese.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
# No Western word has four accented letters in a row, but Russian or Chinese text does when it is
# wrongly decoded as Windows-1252. Mac and Central European text then has symbols before its
# letters (³¹ka for łąka) or capitals after them (cafŽ for café).
MISREAD_SCRIPT = re.compile("[À-ÿ]{4}|[¹³‡\u02c6][a-z]|[a-z][±¿¾][a-z]|[a-z][ŠŒŽŸ]")
XML_ENCODING = re.compile(rb"""\s*<\?xml\s[^>]*?encoding\s*=\s*["'](?!(?i:utf))([\w.:-]+)""")


def decode(name: str, data: bytes) -> str:
    """The text, with every kind of line end as a newline."""
    if declared := XML_ENCODING.match(data):
        text = _as_declared(name, data, declared[1].decode())
    else:
        text = _as_detected(name, data)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if (place := text.find("\0")) >= 0:
        line = text.count("\n", 0, place) + 1
        raise LexstoreError(
            f"{name}, line {line}: there is a NUL character, so the file is damaged, is not text, "
            "or is UTF-16 with no byte-order mark. Save it again as UTF-8."
        )
    return text


def _as_declared(name: str, data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except (LookupError, UnicodeError):
        raise LexstoreError(
            f"{name} cannot be read as {encoding}, the encoding that its first line declares. "
            "Correct the declaration, or export the file as UTF-8."
        ) from None


def detect(name: str, data: bytes) -> CharsetMatch:
    """The encoding, and as `str()` the text with its own line ends."""
    readings = from_bytes(data, threshold=100, cp_isolation=ENCODINGS, preemptive_behaviour=False)
    found = min(readings, key=lambda reading: ENCODINGS.index(reading.encoding), default=None)
    if found is None or (found.encoding == "cp1252" and MISREAD_SCRIPT.search(str(found))):
        raise LexstoreError(
            f"{name} is not text in an encoding that lexstore reads. Save it as UTF-8."
        )
    return found


def _as_detected(name: str, data: bytes) -> str:
    found = detect(name, data)
    if found.encoding == "cp1252":
        warn(f"{name} is not UTF-8, and was read as Windows-1252.")
    return str(found)
