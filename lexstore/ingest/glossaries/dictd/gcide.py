"""The layout of the Collaborative International Dictionary of English, from Webster's of 1913."""

import re

from lexstore.ingest.glossaries.dictd.entry import POS_MARK, Entry, numbered_senses

# An entry opens with 'Falcon \Fal"con\, n. [OE. faucon]', and a paragraph ends with its source.
HEADWORD = re.compile(r"(?:\A|, (?:or )?)([^\\,()\[\]\n]+?)\n? +\\[^\\]+\\")
SOURCE = re.compile(r"\[(?:1913 Webster|Webster 1913|WordNet|PJC|Century)[^\[\]\n]*\]")
# A heading goes on with a pronunciation, a part of speech, or a plural such as "L. {Formulae}".
GRAMMAR_START = re.compile(r"[({,;.&]|or |[a-z]{1,6}\.|[A-Z][A-Za-z]{0,3}\.(?: \{| pl\.|\Z)")
# A definition may only point to another word: "See {Stamen}", or "imp. & p. p. of {Wring}".
REFERENCE = re.compile(r"See |[\w.,& ]*\b(?:of|from) \{")
BRACKETS = re.compile(r"\[[^\[\]]*\]")


def is_gcide(text: str) -> bool:
    return bool(HEADWORD.match(text))


def parse_gcide(text: str, indexed: list[str]) -> Entry:
    """The index also lists inflections and phrases, so headwords come from the heading."""
    heading, *lines = text.split("\n")
    while lines and _continues(heading, lines):
        heading += " " + lines.pop(0).strip()
    heading = BRACKETS.sub("", BRACKETS.sub("", heading))
    headwords = [word.strip() for word in HEADWORD.findall(heading)] or indexed[:1]
    if "prop. " not in heading:
        headwords = [word.lower() if word == word.capitalize() else word for word in headwords]
    label = re.search(r"\([A-Z][\w. &]*\)\s*\Z", heading)
    body = SOURCE.sub("", "\n".join([label[0] if label else "", *lines]))
    mark = POS_MARK.search(heading.rpartition("\\")[2])
    return Entry(headwords, numbered_senses(body, mark[1] if mark else ""))


def _continues(heading: str, lines: list[str]) -> bool:
    """Whether a heading goes on in the first of the lines that follow it."""
    line = lines[0].strip()
    if not line or line.startswith("1. "):
        return False
    if any(heading.count(left) > heading.count(right) for left, right in ("[]", "()")):
        return True
    if REFERENCE.match(line):
        return False
    if line.startswith("[") or "\\" in line:
        return True
    may_go_on = heading.endswith((",", ";", "&", "pl.", "\\"))
    precedes_senses = any(later.startswith("   1. ") for later in lines[1:4])
    return may_go_on and (precedes_senses or bool(GRAMMAR_START.match(line)))
