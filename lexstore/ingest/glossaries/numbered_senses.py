"""Telling an entry of several numbered senses from a definition that only holds numbers."""

import re

from lexstore.tabular.values import PARTS_OF_SPEECH

POS_MARK = r"(n|v|vt|vi|adj|adv)\."
# Only labels may stand before the first number. After other words it starts a list in one sense.
FIRST_NUMBER = re.compile(
    rf"(?P<labels>(?:<[^<>]*>|\[[^\[\]]*\]|\((?!1\))[^()]*\)|/[^/]*/|{POS_MARK}|[\s,:])*)"
    r"(?P<open>\(?)1(?P<close>[.)])\s"
)
# Where the next numbers may stand, surest first: starting a line or a sentence, or anywhere.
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


def _cut(text: str, number_pattern: str) -> list[str]:
    """Cut at 2, 3 and so on, passing over the numbers of a list that starts again at 1."""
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
