"""Wiktionary as wiktextract writes it: a line of JSON for each word and part of speech."""

import re
from collections import Counter
from collections.abc import Iterator

from msgspec import DecodeError, Struct, json

from lexstore.errors import LexstoreError
from lexstore.ingest.taxonomies.concepts import Concept
from lexstore.tabular.decoding import decode

SIGN = re.compile(rb'"senses"\s*:\s*\[\s*\{')
POS = {"name": "noun", "adj_noun": "adj", "prep_phrase": "phrase", "adv_phrase": "adv"}


class LinkedWord(Struct):
    word: str = ""


class Example(Struct):
    text: str = ""
    type: str = ""


class Meaning(Struct):
    glosses: tuple[str, ...] = ()
    raw_glosses: tuple[str, ...] = ()
    topics: tuple[str, ...] = ()
    synonyms: tuple[LinkedWord, ...] = ()
    examples: tuple[Example, ...] = ()
    form_of: tuple[LinkedWord, ...] = ()


class WiktionaryEntry(Struct):
    word: str = ""
    pos: str = ""
    lang_code: str = "en"
    senses: tuple[Meaning, ...] = ()
    synonyms: tuple[LinkedWord, ...] = ()


def is_wiktionary(data: bytes) -> bool:
    start = data[:5_000_000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    return start.startswith((b"{", b"[")) and b'"glosses"' in start and bool(SIGN.search(start))


def read_wiktionary(name: str, data: bytes) -> Iterator[Concept]:
    """The senses. An id such as falcon-noun-2 is numbered per word, so others don't shift it."""
    decoder = json.Decoder(WiktionaryEntry)
    counts: Counter[str] = Counter()
    for line, text in enumerate(decode(name, data).split("\n"), start=1):
        try:
            entry = decoder.decode(text) if text.strip() else WiktionaryEntry()
        except (DecodeError, RecursionError) as error:
            raise LexstoreError(
                f"{name}, line {line}: not an entry as wiktextract writes it ({error}). "
                "Each line must hold one whole entry."
            ) from None
        if entry.lang_code != "en":
            yield Concept(line=line, left_out="in other languages")
            continue
        for meaning in entry.senses:
            counts[key := f"{entry.word}-{entry.pos}"] += 1
            if meaning.form_of or not meaning.glosses:
                yield Concept(line=line, left_out="that are inflected forms or have no definition")
            else:
                yield _sense(line, f"{key}-{counts[key]}", entry, meaning)


def _sense(line: int, sense_id: str, entry: WiktionaryEntry, meaning: Meaning) -> Concept:
    # The glosses run from the broadest sense down to this one, and raw ones keep their labels.
    gloss = (meaning.raw_glosses or meaning.glosses)[-1]
    # `topics` also lists every broader topic, so prefer those that the gloss's own label names.
    labelled = [topic for topic in meaning.topics if topic.replace("-", " ") in gloss.split(")")[0]]
    synonyms = meaning.synonyms or (entry.synonyms if len(entry.senses) == 1 else ())
    # An example with no type is an editor's remark. A usage example is preferred to a quotation.
    examples = [example for example in meaning.examples if example.type]
    example = min(examples, key=lambda each: each.type != "example", default=Example())
    return Concept(
        sense_id,
        entry.word,
        gloss,
        synonyms=[link.word for link in synonyms],
        examples=[example.text],
        line=line,
        pos=POS.get(entry.pos, entry.pos),
        domain=", ".join(labelled or meaning.topics),
    )
