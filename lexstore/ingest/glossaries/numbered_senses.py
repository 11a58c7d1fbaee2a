"""Telling an entry of several numbered senses from a definition that only holds numbers."""

import re

from lexstore.tabular.values import PARTS_OF_SPEECH

POS_MARK = r"(n|v|vt|vi|adj|adv)\."
# Only labels may come before the first sense number. A "1." that follows other words starts a list
# inside a single sense.
FIRST_NUMBER = re.compile(
    rf"(?P<labels>(?:<[^<>]*>|\[[^\[\]]*\]|\((?!1\))[^()]*\)|/[^/]*/|{POS_MARK}|[\s,:])*)"
    r"(?P<open>\(?)1(?P<close>[.)])\s"
)
# Where later sense numbers may appear, most reliable first: at the start of a line, at the start of
# a sentence, or anywhere.
POSITIONS = (r"\n *", r"(?<=[.;!?)\]}\"”])(?<!\b[Nn]o\.)(?<!\b[Ff]ig\.)(?<!\bp\.)\s+", r"\s+")


def split_senses(text: str) -> list[str]:
    """Each sense with the labels that stand before them all, or else just the text.

    >>> split_senses("<nautical> 1. A small boat. 2. A sail of type 3. Rare.")
    ['<nautical> A small boat.', '<nautical> A sail of type 3. Rare.']
    """
    if first := FIRST_NUMBER.match(text):
        number = rf"{re.escape(first['open'])}(\d\d?){re.escape(first['close'])}(?=\s)"
        for position in POSITIONS:
            senses = _cut(text[first.end() :], position + number)
            if len(senses) > 1 and all(senses):
                return [f"{first['labels'].strip()} {sense}".strip() for sense in senses]
    return [text]


def marked_pos(sense: str) -> str | None:
    """The part of speech of a sense that starts with one, as in 'vt. To bear'."""
    found = re.match(rf"(?:\[[^\[\]]*\]\s*)?{POS_MARK}\s", sense)
    return PARTS_OF_SPEECH[found[1]] if found else None


def without_pos_mark(sense: str) -> str:
    """The sense without the part of speech that `marked_pos` finds."""
    return re.sub(rf"\A(\[[^\[\]]*\]\s*)?{POS_MARK}\s+", r"\1", sense)


def _cut(text: str, number_pattern: str) -> list[str]:
    """Split at the numbers 2, 3 and so on, skipping those of a nested list that restarts at 1."""
    senses: list[str] = []
    start, next_in_list = 0, 0
    for found in re.finditer(rf"{number_pattern}|:\s+\(?(1)[.)](?=\s)", text):
        number = int(found[1] or found[2])
        if number in (1, next_in_list):
            next_in_list = number + 1
        elif number == len(senses) + 2:
            senses.append(text[start : found.start()])
            start, next_in_list = found.end(), 0
    return [sense.strip().rstrip(";,") for sense in (*senses, text[start:])]
