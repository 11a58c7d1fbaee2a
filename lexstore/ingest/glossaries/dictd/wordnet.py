"""WordNet's layout: senses such as 'n 1: a gloss; "an example" [syn: {word}, {other}]'."""

import re

from lexstore.ingest.glossaries.dictd.entry import Sense
from lexstore.ingest.wordnets.glosses import split_gloss

FIRST_SENSE = re.compile(r"\s*(?:n|v|adj|adv) 1?:\s")
# The lines that continue a sense are indented further than this.
SENSE_START = re.compile(r"^ {0,5}(?:(n|v|adj|adv) 1?|\d+):\s", re.MULTILINE)
WORD_LIST = re.compile(r"\[(syn|ant|also): ((?:\{[^{}]*\},? ?)+)\]")


def is_wordnet(body: str) -> bool:
    return bool(FIRST_SENSE.match(body))


def wordnet_senses(body: str) -> list[Sense]:
    _, *parts = SENSE_START.split(body)
    senses = []
    pos = ""
    for new_pos, text in zip(parts[::2], parts[1::2], strict=True):
        pos = new_pos or pos
        senses.append(_sense(text, pos))
    return senses


def _sense(lines: str, pos: str) -> Sense:
    # A line may break after the hyphen of a word, and a dash has a space before it.
    text = " ".join(re.sub(r"(?<=\w-)\n *", "", lines).split())
    listed = dict(WORD_LIST.findall(text))
    synonyms = re.findall(r"\{([^{}]*?)(?:\((?:a|p|ip)\))?\}", listed.get("syn", ""))
    definition, examples = split_gloss(WORD_LIST.sub("", text).strip())
    return Sense(definition, pos, synonyms, [example for example, _ in examples])
