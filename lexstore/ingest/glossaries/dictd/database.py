"""A dictd database: an index of headwords, and the text of their entries in a file beside it."""

import re
from base64 import b64decode
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from lexstore.errors import LexstoreError
from lexstore.ingest.glossaries.dictd.entry import POS_MARK, Entry, numbered_senses, only_pos
from lexstore.ingest.glossaries.dictd.freedict import freedict_senses
from lexstore.ingest.glossaries.dictd.gcide import is_gcide, parse_gcide
from lexstore.ingest.glossaries.dictd.headline import split_headline
from lexstore.ingest.glossaries.dictd.wordnet import is_wordnet, wordnet_senses
from lexstore.ingest.taxonomies.concepts import Concept
from lexstore.progress import warn
from lexstore.tabular.decoding import decode
from lexstore.tabular.sources import read_bytes
from lexstore.tabular.values import tidy

SUFFIX = re.compile(r"\.(?:index|dict|dict\.dz)\Z")
INDEX_LINE = re.compile(r"([^\t]*)\t([A-Za-z0-9+/]{1,12})\t([A-Za-z0-9+/]{1,12})(?:\t(.*))?")
ABOUT_DATABASE = re.compile(r"00database|00-\w+-")


def find_index(name: str, data: bytes) -> str | None:
    """The path of the dictd index that goes with this file, or None if it is not a dictd file."""
    if not SUFFIX.search(name):
        return None
    if Path(index := SUFFIX.sub(".index", name)).expanduser().exists():
        return index
    if name.endswith(".dz") or b"00-database" in data[:1000]:
        raise LexstoreError(f"{name} is half of a dictd database. Put {index} beside it.")
    return None


def read_dictd(index: str) -> Iterator[Concept]:
    """The senses. An id such as bank-2 is numbered per headword, so other words don't shift it."""
    texts = list(_entry_texts(index))
    about = " ".join(text for _, headwords, text in texts if _is_about_database(headwords))
    is_freedict = "freedict" in about.lower()
    counts: Counter[str] = Counter()
    for line, headwords, text in texts:
        if _is_about_database(headwords):
            continue
        entry = _parse(text, headwords, is_freedict)
        term, *other_headwords = map(tidy, entry.headwords)
        counts[term] += 1
        for number, sense in enumerate(entry.senses, start=1):
            sense_id = f"{term}-{counts[term]}" + (f"_{number}" if len(entry.senses) > 1 else "")
            yield Concept(
                sense_id,
                sense.term or term,
                sense.definition,
                synonyms=sense.synonyms if sense.term else other_headwords + sense.synonyms,
                examples=sense.examples,
                line=line,
                pos=sense.pos,
            )


def _is_about_database(headwords: list[str]) -> bool:
    return any(ABOUT_DATABASE.match(word) for word in headwords)


def _parse(text: str, indexed: list[str], is_freedict: bool) -> Entry:
    if is_gcide(text):
        return parse_gcide(text, indexed)
    headline = split_headline(text, indexed)
    if is_wordnet(headline.body):
        senses = wordnet_senses(headline.body)
    elif is_freedict or headline.grammar.endswith(("/", ">")):
        senses = list(freedict_senses(headline.grammar, headline.body))
    else:
        senses = numbered_senses(headline.body, only_pos(POS_MARK.findall(headline.grammar)))
    return Entry(headline.headwords, senses)


def _entry_texts(index: str) -> Iterator[tuple[int, list[str], str]]:
    """Each entry's first line in the index, its headwords there, and its text."""
    paths = [SUFFIX.sub(suffix, index) for suffix in (".dict.dz", ".dict")]
    if not (path := next((p for p in paths if Path(p).expanduser().exists()), None)):
        raise LexstoreError(f"{index} is half of a dictd database. Put {paths[0]} beside it.")
    data = read_bytes(path, path)
    for (start, size), (line, headwords) in sorted(_entries(index).items()):
        if start + size > len(data):
            raise LexstoreError(
                f"{index}, line {line}: the entry lies past the end of {path}. Fetch both again."
            )
        yield line, headwords, _decode_entry(f"{path}, entry {start},", data[start : start + size])


def _decode_entry(name: str, raw: bytes) -> str:
    """Each entry is decoded separately, so that one bad byte cannot change the encoding of all."""
    if raw.isascii():
        return raw.decode().replace("\r\n", "\n")
    try:
        return decode(name, raw)
    except LexstoreError:
        # Users cannot mend a published dictionary, and GCIDE has an entry with one stray byte.
        text = raw.decode(errors="replace")
        if text.count("\N{REPLACEMENT CHARACTER}") != 1:
            raise
    warn(f"{name} has a byte that is no character. It was read as U+FFFD.")
    return text


def _entries(index: str) -> dict[tuple[int, ...], tuple[int, list[str]]]:
    """Map each entry's (offset, size) to its first line number in the index and its headwords."""
    entries: dict[tuple[int, ...], tuple[int, list[str]]] = {}
    for line, text in enumerate(decode(index, read_bytes(index, index)).split("\n"), start=1):
        if found := INDEX_LINE.fullmatch(text):
            # The numbers are in base 64, whose digit for zero is A.
            span = tuple(int.from_bytes(b64decode(n.rjust(12, "A"))) for n in found.group(2, 3))
            entries.setdefault(span, (line, []))[1].append(found[4] or found[1])
        elif text.strip():
            raise LexstoreError(
                f"{index}, line {line}: a dictd index has a headword, an offset and a size on "
                "each line. Fetch the file again."
            )
    return entries
