"""The stanzas, clauses and values of an OBO file, by the grammar of OBO 1.4.

A clause is `tag: value {qualifiers} ! comment`, and a backslash escapes the next character or the
line's end. Values are parsed only on demand. Published ontologies break the grammar in tags that a
store does not use, mostly in cross-references, so a validating parser such as fastobo refuses many.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from lexstore.errors import LexstoreError
from lexstore.tabular.values import tidy

ESCAPES = {"n": "\n", "t": "\t", "W": " "}

_QUOTED = r'"(?:[^"\\]++|\\.)*+"'
_QUALIFIER = rf'([^\s=,{{}}]++)\s*+=\s*+(?:{_QUOTED}|[^",{{}}]*+)'
_QUALIFIER_BLOCKS = rf"(?:\{{\s*+(?:{_QUALIFIER}[\s,]*+)*+\}}\s*+)++"

QUOTED = re.compile(_QUOTED)
QUALIFIER = re.compile(_QUALIFIER)
# Braces that do not hold qualifiers, as in a chemical's name, are part of the value.
UNQUOTED_VALUE = re.compile(
    rf"(?P<text>(?:[^\\!{{]++|\\.?|\{{)*?)(?P<qualifiers>{_QUALIFIER_BLOCKS})?(?:!|\Z)"
)
ENDS_IN_AN_ESCAPE = re.compile(r'(?:[^\\!"]++|\\.|"(?:[^"\\]++|\\.)*+"?)*+\\')


class Clause(NamedTuple):
    tag: str
    value: str
    """All that follows the colon, as it is written."""
    line: int
    end: int
    """The last line, which is later than `line` if a backslash continues the clause."""


@dataclass
class Stanza:
    kind: str
    line: int
    end: int = 0
    clauses: list[Clause] = field(default_factory=list)

    def value(self, tag: str) -> str:
        """The first value of a tag whose values are not quoted."""
        for clause in self.clauses:
            if clause.tag == tag:
                return unquoted(clause.value)
        return ""


def stanzas(name: str, text: str) -> Iterator[Stanza]:
    """The header, and then each stanza."""
    stanza = Stanza("header", 1)
    lines = enumerate(text.split("\n"), start=1)
    for number, line in lines:
        line = line.strip()
        if not line or line[0] == "!":
            continue
        if line[0] == "[":
            yield stanza
            kind = line[1:].partition("]")[0]
            stanza = Stanza(kind.strip().title(), number)
            continue
        end = number
        while line[-1:] == "\\" and ENDS_IN_AN_ESCAPE.fullmatch(line):
            end, continuation = next(lines, (end, ""))
            line = line[:-1] + continuation.rstrip()
        tag, colon, value = line.partition(":")
        if not colon:
            raise LexstoreError(
                f"{name}, line {number}: an OBO line is a tag, a colon and a value. "
                "Correct the line, or join it to the one above."
            )
        stanza.clauses.append(Clause(tag.rstrip(), value.lstrip(), number, end))
        stanza.end = end
    yield stanza


def unquoted(value: str) -> str:
    """A name or an id, without the qualifiers and the comment that may follow it."""
    if "{" in value or "\\" in value:
        return _unescaped(_parts(value)["text"])
    return tidy(value.partition("!")[0])


def split_value(value: str) -> tuple[str, str]:
    """An unquoted value's text, and the qualifiers and comment after it, as they are written."""
    text = _parts(value)["text"].rstrip()
    return text, value[len(text) :]


def split_comment(value: str) -> tuple[str, str]:
    """An unquoted value with its qualifiers, and its comment from the ! on, as they are written."""
    end = max(_parts(value).end("text"), _parts(value).end("qualifiers"))
    return value[:end], value[end:]


def qualifier_names(value: str) -> list[str]:
    """The names of the qualifiers that follow an unquoted value."""
    if "{" not in value:
        return []
    return QUALIFIER.findall(_parts(value)["qualifiers"] or "")


def quoted(name: str, value: str, line: int) -> tuple[str, str]:
    """The quoted text that opens a value, and the rest of the value as it is written."""
    found = QUOTED.match(value)
    if not found:
        raise LexstoreError(
            f"{name}, line {line}: the text needs a double quote at each end. Add it."
        )
    return _unescaped(found[0][1:-1]), value[found.end() :]


def _parts(value: str) -> re.Match[str]:
    found = UNQUOTED_VALUE.match(value)
    assert found, "every text matches"
    return found


def _unescaped(text: str) -> str:
    if "\\" in text:
        text = re.sub(r"\\(.)", lambda found: ESCAPES.get(found[1], found[1]), text)
    return tidy(text)
