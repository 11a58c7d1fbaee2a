"""OBO as version 0.2.0 read it. The file was accepted then, so nothing is checked.

Obsolete terms, scopes and namespaces, which that version passed over, are read too.
"""

import re
from collections.abc import Iterator

from .records import Record
from .text import tidy

SCOPES_OF_TAGS = {
    "synonym": "related",
    "exact_synonym": "exact",
    "narrow_synonym": "narrow",
    "broad_synonym": "broad",
    "related_synonym": "related",
}
RELATIONS = {"is_a": "hypernym", "instance_of": "instance_hypernym"}
ESCAPES = {"n": "\n", "t": "\t", "W": " "}
QUOTED = re.compile(r'"((?:[^"\\]|\\.)*+)"\s*(EXACT\b|NARROW\b|BROAD\b|RELATED\b|)')
AFTER_A_VALUE = re.compile(r"\s\{[^\s=]+=.*\}\s*(!.*)?$|(^|\s)!.*")

Clauses = list[tuple[str, str]]


def read_obo(text: str) -> list[Record]:
    live: dict[str, Record] = {}
    obsolete: dict[str, Record] = {}
    merged: dict[str, Record] = {}
    for kind, clauses in _stanzas(text):
        id = _values(clauses, "id")[0]
        if kind not in ("Term", "Instance"):
            live.pop(id, None)
            continue
        if "".join(_values(clauses, "is_obsolete")[:1]).lower() == "true":
            live.pop(id, None)
            _describe(obsolete.setdefault(id, Record(id, is_obsolete=True)), clauses)
        else:
            _describe(live.setdefault(id, Record(id)), clauses)
        for alt_id in _values(clauses, "alt_id"):
            merged[alt_id] = Record(alt_id, is_obsolete=True, replaced_by=[id])
    for id, record in merged.items():
        known = obsolete.setdefault(id, record)
        known.replaced_by = known.replaced_by or record.replaced_by
    return [*live.values(), *(record for id, record in obsolete.items() if id not in live)]


def _stanzas(text: str) -> Iterator[tuple[str, Clauses]]:
    """The kind of each stanza, and its tags with their values as they are written."""
    kind: str | None = None
    clauses: Clauses = []
    for line in map(str.strip, [*text.split("\n"), "["]):
        if line.startswith("["):
            if kind is not None:
                yield kind, clauses
            kind, clauses = line[1:].partition("]")[0].strip().title(), []
        elif line and not line.startswith("!"):
            tag, _, value = line.partition(":")
            clauses.append((tag.strip(), value.strip()))


def _describe(record: Record, clauses: Clauses) -> None:
    for tag, value in clauses:
        if tag == "name":
            record.label = _unquoted(value)
        elif tag == "def":
            record.definition, _ = _quoted(value)
        elif tag in SCOPES_OF_TAGS:
            synonym, scope = _quoted(value)
            record.add_synonym(synonym, scope or SCOPES_OF_TAGS[tag])
        elif tag in RELATIONS:
            if record.parents.get(_unquoted(value)) != "instance_hypernym":
                record.parents[_unquoted(value)] = RELATIONS[tag]
        elif tag == "property_value" and value.startswith('IAO:0000112 "'):
            example, _ = _quoted(value.partition(" ")[2])
            record.examples.append(example)
        elif tag == "namespace":
            record.scheme = _unquoted(value)
        elif tag == "replaced_by":
            record.replaced_by.append(_unquoted(value))


def _values(clauses: Clauses, wanted: str) -> list[str]:
    return [_unquoted(value) for tag, value in clauses if tag == wanted]


def _quoted(value: str) -> tuple[str, str]:
    """The text in quotes and the scope after it. Only an obsolete term's may lack the quotes."""
    found = QUOTED.match(value)
    return (_unescaped(found[1]), found[2].lower()) if found else ("", "")


def _unquoted(value: str) -> str:
    return _unescaped(AFTER_A_VALUE.sub("", value))


def _unescaped(text: str) -> str:
    return tidy(re.sub(r"\\(.)", lambda found: ESCAPES.get(found[1], found[1]), text))
