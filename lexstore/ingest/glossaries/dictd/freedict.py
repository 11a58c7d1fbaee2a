"""FreeDict's layout: translations, numbered by sense, with tags such as <n, fem>."""

import re
from collections.abc import Iterator

from lexstore.ingest.glossaries.dictd.entry import Sense, only_pos
from lexstore.ingest.glossaries.dictd.headline import PRONUNCIATION
from lexstore.tabular.values import OTHER_TAGS, PARTS_OF_SPEECH

TAGS = re.compile(r"<([^<>\n]*)>")
# Its dictionaries differ in their tags. In the Portuguese one, s is a noun.
OWN_TAGS = {
    **dict.fromkeys(["s", "pn", "masc", "fem", "neut", "pl"], "n"),
    **dict.fromkeys(["vti", "phrv", "phrvt", "phrvi"], "v"),
    **dict.fromkeys(["int", "inter", "interj"], "interjection"),
    **dict.fromkeys(["pref", "prefix", "suffix"], "affix"),
    "art": "article",
    "ptcl": "particle",
}
SECTION_NUMBER = re.compile(r"^[IVX]+\. ", re.MULTILINE)
SECTION_HEAD = re.compile(rf" *(?P<tags><[^<>\n]*>)?(?:(?P<term>\w[^/\n]*) {PRONUNCIATION})?")
SENSE_NUMBER = re.compile(r"^ *\d+\.(?=\s|\Z)", re.MULTILINE)
# Several meanings of one translation are numbered from 2, each at the end of the line before it.
SECOND_MEANING = re.compile(r"(?<=\S) 2\.\n")
LATER_MEANING = re.compile(r"^ \d+\.\n", re.MULTILINE)
EXAMPLE = re.compile(r' +"(.*?)"(?: +- .*)?')
DETAIL = re.compile(r" +(Synonyms?|Antonyms?|see|See also|Note): *(.*)")


def freedict_senses(grammar: str, body: str) -> Iterator[Sense]:
    """The senses. Roman numerals divide an entry by part of speech, and set off its compounds."""
    opening, *sections = SECTION_NUMBER.split(body)
    if opening.strip() or not sections:
        yield from _senses(opening, _tagged_pos(grammar))
    for section in sections:
        head = SECTION_HEAD.match(section)
        assert head, "every part of the pattern is optional"
        pos = _tagged_pos(head["tags"] or grammar)
        for sense in _senses(section[head.end() :], pos):
            sense.term = (head["term"] or "").strip()
            yield sense


def _senses(text: str, pos: str) -> list[Sense]:
    if SECOND_MEANING.search(text):
        text = LATER_MEANING.sub("", SECOND_MEANING.sub("\n", text))
    parts = [part for part in SENSE_NUMBER.split(text) if part.strip()]
    return [_sense(part, pos) for part in parts or [""]]


def _sense(text: str, pos: str) -> Sense:
    sense = Sense("")
    translations, notes, references = [], [], []
    for line in filter(str.strip, text.split("\n")):
        if example := EXAMPLE.fullmatch(line.rstrip()):
            sense.examples.append(example[1])
        elif not (detail := DETAIL.fullmatch(line)):
            translations.append(line.strip())
        elif detail[1].startswith("Synonym"):
            sense.synonyms += re.findall(r"\{([^{}]*)\}", detail[2])
        elif detail[1] == "Note":
            notes.append(f"({detail[2].strip()})")
        else:
            references.append(line.strip())
    # Some dictionaries tag the translations, and not the headword.
    tagged = "; ".join(translations)
    sense.pos = pos or _tagged_pos(tagged)
    untagged = re.sub(rf" *{TAGS.pattern}|,? +{PRONUNCIATION}(?=[,;]|\Z)", "", tagged)
    sense.definition = " ".join([untagged, *notes]).strip() or " ".join(references)
    return sense


def _tagged_pos(text: str) -> str:
    """The part of speech that the tags agree on. Tags such as "trans" name none."""
    tags = [tag for found in TAGS.findall(text) for tag in re.findall(r"\w+", found.lower())]
    named = [OWN_TAGS.get(tag) or PARTS_OF_SPEECH.get(tag) for tag in tags]
    others = [tag for tag in tags if OTHER_TAGS.fullmatch(tag)]
    return only_pos([pos for pos in named if pos] or others)
