"""Wiktionary as wiktextract writes it: a line of JSON for each word and part of speech."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from msgspec import DecodeError, Struct, json

from lexstore.errors import LexstoreError
from lexstore.ingest.taxonomies.concepts import Concept
from lexstore.tabular.decoding import decode
from lexstore.tabular.values import tidy

SIGN = re.compile(rb'"senses"\s*:\s*\[\s*\{')
POS = {"name": "noun", "adj_noun": "adj", "prep_phrase": "phrase", "adv_phrase": "adv"}
ERROR_TAGS = {"misspelling", "misconstruction"}
# What editors write where an example belongs.
REMARK = re.compile(r"For (more )?quotations|(Near-synonym|Synonym|Antonym|Coordinate term)s?:")
EXAMPLE_ORDER = {"example": 0, "quotation": 1}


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
    alt_of: tuple[LinkedWord, ...] = ()
    tags: tuple[str, ...] = ()


class WiktionaryEntry(Struct):
    word: str = ""
    pos: str = ""
    lang_code: str = ""
    lang: str = "English"
    senses: tuple[Meaning, ...] = ()
    synonyms: tuple[LinkedWord, ...] = ()


def is_wiktionary(data: bytes) -> bool:
    start = data[:5_000_000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    return start.startswith((b"{", b"[")) and b'"glosses"' in start and bool(SIGN.search(start))


def read_wiktionary(name: str, data: bytes) -> list[Concept]:
    """The senses. An id such as falcon-noun-2 is numbered per word, so others don't shift it."""
    concepts: list[Concept] = []
    alternatives: list[tuple[Concept, str]] = []
    counts: Counter[str] = Counter()
    for line, entry in _entries(name, data):
        if reason := _why_entry_is_left_out(entry):
            concepts.append(Concept(line=line, left_out=reason))
            continue
        key = f"{tidy(entry.word)}-{entry.pos}"
        for meaning in entry.senses:
            counts[key] += 1
            if reason := _why_sense_is_left_out(meaning):
                concepts.append(Concept(line=line, left_out=reason))
                continue
            concept = _sense(line, f"{key}-{counts[key]}", entry, meaning)
            concepts.append(concept)
            if meaning.alt_of:
                # Any further item is a remark that wiktextract took for a word.
                alternatives.append((concept, meaning.alt_of[0].word))
    _join_alternatives(concepts, alternatives)
    return concepts


def _entries(name: str, data: bytes) -> Iterator[tuple[int, WiktionaryEntry]]:
    decoder = json.Decoder(WiktionaryEntry)
    for line, text in enumerate(decode(name, data).split("\n"), start=1):
        if not text.strip():
            continue
        try:
            yield line, decoder.decode(text)
        except (DecodeError, RecursionError) as error:
            raise LexstoreError(
                f"{name}, line {line}: not an entry as wiktextract writes it ({error}). "
                "Each line must hold one whole entry."
            ) from None


def _why_entry_is_left_out(entry: WiktionaryEntry) -> str:
    is_english = entry.lang_code == "en" if entry.lang_code else entry.lang == "English"
    if not is_english:
        return "in other languages"
    return "" if entry.senses else "that are redirects or have no sense"


def _why_sense_is_left_out(meaning: Meaning) -> str:
    if meaning.form_of or "form-of" in meaning.tags or not meaning.glosses:
        return "that are inflected forms or have no definition"
    if ERROR_TAGS.intersection(meaning.tags) or meaning.glosses[-1].startswith("Misspelling of "):
        return "that are misspellings"
    return ""


def _join_alternatives(concepts: list[Concept], alternatives: list[tuple[Concept, str]]) -> None:
    """Make each alternative form a synonym of its target's senses of that part of speech.

    If the file has none, the form keeps its row and has the target as its first synonym.
    """
    alternative_ids = {alternative.id for alternative, _ in alternatives}
    senses_of: dict[tuple[str, str], list[Concept]] = defaultdict(list)
    for concept in concepts:
        if concept.id not in alternative_ids:
            senses_of[concept.label, concept.pos].append(concept)
    for alternative, target in alternatives:
        if senses := senses_of.get((target, alternative.pos)):
            alternative.left_out = "that became synonyms, as other forms of a word in the file"
            for sense in senses:
                sense.synonyms.append(alternative.label)
        else:
            alternative.synonyms.insert(0, target)


def _sense(line: int, sense_id: str, entry: WiktionaryEntry, meaning: Meaning) -> Concept:
    # The glosses run from the broadest sense down to this one, and raw ones keep their labels.
    gloss = (meaning.raw_glosses or meaning.glosses)[-1]
    # `topics` also lists every broader topic, so prefer those that the gloss's own label names.
    labelled = [topic for topic in meaning.topics if topic.replace("-", " ") in gloss.split(")")[0]]
    synonyms = meaning.synonyms or (entry.synonyms if len(entry.senses) == 1 else ())
    examples = [example for example in meaning.examples if not REMARK.match(example.text)]
    example = min(examples, key=lambda each: EXAMPLE_ORDER.get(each.type, 2), default=Example())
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
