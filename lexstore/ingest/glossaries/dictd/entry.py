"""What each layout makes of an entry's text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from lexstore.ingest.glossaries.numbered_senses import marked_pos, split_senses, without_pos_mark
from lexstore.tabular.values import PARTS_OF_SPEECH

POS_MARK = re.compile(r"(?<![\w.])(n|v|vt|vi|a|adj|adv|prep|conj|pro|pron|int|interj)\.")


@dataclass
class Sense:
    """`term` is set only if the sense has a headword of its own within the entry."""

    definition: str
    pos: str = ""
    synonyms: list[str] = field(default_factory=list)
    examples: list[str] = field(default_factory=list)
    term: str = ""


@dataclass
class Entry:
    """The first headword is the term, and the others are its synonyms."""

    headwords: list[str]
    senses: list[Sense]


def numbered_senses(body: str, pos: str) -> list[Sense]:
    """The senses of a body of prose. Each has the entry's `pos`, unless it starts with its own."""
    texts = split_senses(body.strip())
    if len(texts) == 1 and not re.search(r"\s2\.\s", body):
        texts = [texts[0].removeprefix("1. ")]
    return [Sense(without_pos_mark(text), marked_pos(text) or pos) for text in texts]


def only_pos(marks: Iterable[str]) -> str:
    """The part of speech that all the marks name, or "" if there are none or they differ."""
    named = {PARTS_OF_SPEECH.get(mark) or mark for mark in marks}
    return named.pop() if len(named) == 1 else ""
