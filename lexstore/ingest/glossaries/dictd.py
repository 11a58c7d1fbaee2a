"""A dictd database: an index of headwords, and the text of their entries in a file beside it."""

import re
from base64 import b64decode
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from lexstore.errors import LexstoreError
from lexstore.ingest.glossaries.numbered_senses import marked_pos, split_senses
from lexstore.ingest.taxonomies.concepts import Concept
from lexstore.tabular.decoding import decode
from lexstore.tabular.names import name_key
from lexstore.tabular.sources import read_bytes

SUFFIX = re.compile(r"\.(?:index|dict|dict\.dz)\Z")
INDEX_LINE = re.compile(r"([^\t]*)\t([A-Za-z0-9+/]{1,12})\t([A-Za-z0-9+/]{1,12})(?:\t(.*))?")
POS_MARKS = re.compile(r"(?<![\w.])(n|v|vt|vi|a|adj|adv|prep|conj|pron|interj)\.")
# A line that holds only a pronunciation and parts of speech.
GRAMMAR_LINE = re.compile(r" *(?:/[^/\n]+/|[a-z]{1,6}\.|[ ,])+\n")
# GCIDE opens with 'Falcon \Fal"con\, n. [OE. faucon]', and closes each paragraph with its source.
GCIDE_HEADWORD = re.compile(r"(?:\A|, (?:or )?)([^\\,()\[\]\n]+?)\n? +\\[^\\]+\\")
GCIDE_SOURCE = re.compile(r"\[(?:1913 Webster|Webster 1913|WordNet|PJC|Century)[^\[\]\n]*\]")
BRACKETS = re.compile(r"\[[^\[\]]*\]")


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
    paths = [SUFFIX.sub(suffix, index) for suffix in (".dict.dz", ".dict")]
    if not (path := next((p for p in paths if Path(p).expanduser().exists()), None)):
        raise LexstoreError(f"{index} is half of a dictd database. Put {paths[0]} beside it.")
    data = read_bytes(path, path)
    counts: Counter[str] = Counter()
    for (start, size), (line, headwords) in sorted(_entries(index).items()):
        if start + size > len(data):
            raise LexstoreError(
                f"{index}, line {line}: the entry lies past the end of {path}. Fetch both again."
            )
        if any(word.startswith(("00-database", "00database")) for word in headwords):
            continue
        # Each entry is decoded separately, so that one bad byte cannot change the encoding of all.
        raw = data[start : start + size]
        text = raw.decode() if raw.isascii() else decode(f"{path}, entry {start},", raw)
        parse = _parse_gcide_entry if GCIDE_HEADWORD.match(text) else _parse_entry
        (term, *synonyms), marks, body = parse(text, headwords)
        senses = split_senses(body.strip())
        counts[term] += 1
        for number, sense in enumerate(senses, start=1):
            sense_id = f"{term}-{counts[term]}" + (f"_{number}" if len(senses) > 1 else "")
            pos = marked_pos(sense) or (marks[0] if len(set(marks)) == 1 else "")
            yield Concept(sense_id, term, sense, synonyms, line=line, pos=pos)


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


def _parse_entry(text: str, headwords: list[str]) -> tuple[list[str], list[str], str]:
    """Headwords, parts of speech and body. The index drops capitals, so the entry's are used."""
    indexed, printed = {name_key(word): word for word in headwords}, []
    lines = text.lstrip("\n").split("\n")
    while lines and lines[0][:1].strip() and name_key(lines[0]) in map(name_key, headwords):
        printed.append(lines.pop(0).strip())
        indexed.pop(name_key(printed[-1]), None)
    body = "\n".join(lines)
    grammar = found[0] if (found := GRAMMAR_LINE.match(body)) else ""
    return [*printed, *indexed.values()], POS_MARKS.findall(grammar), body[len(grammar) :]


def _parse_gcide_entry(text: str, indexed: list[str]) -> tuple[list[str], list[str], str]:
    """GCIDE's index also lists inflections and phrases, so headwords come from the heading."""
    heading, *lines = text.split("\n")
    while lines and _continues(heading, lines[0].strip()):
        heading += " " + lines.pop(0).strip()
    heading = BRACKETS.sub("", BRACKETS.sub("", heading))
    headwords = [word.strip() for word in GCIDE_HEADWORD.findall(heading)] or indexed[:1]
    if "prop. " not in heading:
        headwords = [word.lower() if word == word.capitalize() else word for word in headwords]
    label = re.search(r"\([A-Z][\w. &]*\)\s*\Z", heading)
    body = GCIDE_SOURCE.sub("", "\n".join([label[0] if label else "", *lines]))
    return headwords, POS_MARKS.findall(heading.rpartition("\\")[2])[:1], body


def _continues(heading: str, line: str) -> bool:
    """Whether a heading goes on in the next line."""
    is_open = any(heading.count(left) > heading.count(right) for left, right in ("[]", "()"))
    is_more = heading.endswith((",", ";", "&", "pl.", "\\")) or line.startswith("[") or "\\" in line
    return bool(line) and not line.startswith("1. ") and (is_open or is_more)
