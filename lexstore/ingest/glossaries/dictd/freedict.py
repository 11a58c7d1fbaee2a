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
SECTION_TAGS = re.compile(r" *(<[^<>\n]*>)?")
# A compound follows its tags with no space, as in "<V Phras>tie down". It ends at its
# pronunciation or, if it has none, at a wide gap.
PRONOUNCED_COMPOUND = re.compile(rf"(\w[^/\n]*) {PRONUNCIATION}")
TAGGED_COMPOUND = re.compile(r"(?<=>)(\w.*?)(?=  )")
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
        tags, compound, text = _split_section(section)
        for sense in _senses(text, _tagged_pos(tags or grammar)):
            sense.term = compound
            yield sense


def _split_section(section: str) -> tuple[str, str, str]:
    """The section's tags, the compound that it is about, and its text. Any of them may be empty."""
    head = SECTION_TAGS.match(section)
    assert head, "every part of the pattern is optional"
    tags = head[1] or ""
    for pattern in (PRONOUNCED_COMPOUND, TAGGED_COMPOUND):
        if compound := pattern.match(section, head.end()):
            return tags, compound[1].strip(), section[compound.end() :]
    return tags, "", section[head.end() :]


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
