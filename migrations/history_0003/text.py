"""Text as version 0.2.0 read it from a taxonomy's file."""

import unicodedata

from charset_normalizer import from_bytes

ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
INVISIBLE = dict.fromkeys(map(ord, "\u200b\u2060\ufeff"))


def decode(data: bytes) -> str:
    readings = from_bytes(data, threshold=100, cp_isolation=ENCODINGS, preemptive_behaviour=False)
    preferred = min(readings, key=lambda reading: ENCODINGS.index(reading.encoding))
    return str(preferred).replace("\r\n", "\n").replace("\r", "\n")


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text.translate(INVISIBLE)).split())
