"""Reading OBO.

Only the tags that a store uses are parsed. Published ontologies break the grammar elsewhere, mostly
in their cross-references, so a validating parser such as fastobo refuses many of them.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from lexstore.errors import LexstoreError
from lexstore.ingest.taxonomies.concepts import Concept, Parent, Taxonomy
from lexstore.tabular.values import tidy

CONCEPT_KINDS = ("Term", "Instance")
SYNONYM_TAGS = {"synonym", "exact_synonym", "narrow_synonym", "broad_synonym", "related_synonym"}
EXAMPLE_OF_USAGE = "IAO:0000112"
ESCAPES = {"n": "\n", "t": "\t", "W": " "}
QUOTED = re.compile(r'"((?:[^"\\]|\\.)*+)"')
# A value may be followed by {modifiers="..."} and by a ! comment.
AFTER_A_VALUE = re.compile(r"\s\{[^\s=]+=.*\}\s*(!.*)?$|(^|\s)!.*")


@dataclass
class Stanza:
    """`clauses` are each a tag, its value as it is written, and its line."""

    kind: str
    line: int
    end: int = 0
    clauses: list[tuple[str, str, int]] = field(default_factory=list)

    def value(self, wanted: str) -> str:
        return next((_unquoted(value) for tag, value, _ in self.clauses if tag == wanted), "")


def parse(name: str, text: str) -> Taxonomy:
    parts = stanzas(name, text)
    header = next(parts)
    concepts: dict[str, Concept] = {}
    obsolete_ids: set[str] = set()
    other_ids: set[str] = set()
    merged: dict[str, Concept] = {}
    for stanza in parts:
        if not (id := stanza.value("id")):
            raise LexstoreError(f"{name}, line {stanza.line}: the stanza has no id. Give it one.")
        alt_ids = {_unquoted(value): n for tag, value, n in stanza.clauses if tag == "alt_id"}
        if stanza.kind not in CONCEPT_KINDS:
            other_ids.update([id, *alt_ids])
            continue
        # The format lets several stanzas describe one term.
        _describe(name, concepts.setdefault(id, Concept(id, line=stanza.line)), stanza)
        if stanza.value("is_obsolete").lower() == "true":
            obsolete_ids.add(id)
        for alt_id, line in alt_ids.items():
            merged[alt_id] = Concept(alt_id, line=line, replaced_by=[id])
    obsolete = {id: each for id, each in merged.items() if id not in concepts}
    obsolete |= {id: concepts.pop(id) for id in sorted(obsolete_ids)}
    licenses = (re.match(r'\S*license "?([^\s"]+)', value) for _, value, _ in header.clauses)
    return Taxonomy(
        "obo",
        concepts,
        where=lambda each: f"{name}, line {each.line}",
        obsolete=obsolete,
        other_ids=other_ids - concepts.keys(),
        has_imports=bool(header.value("import")),
        title=header.value("ontology"),
        version=header.value("data-version"),
        license=next((found[1] for found in licenses if found), ""),
    )


def stanzas(name: str, text: str) -> Iterator[Stanza]:
    """The header, and then each stanza."""
    stanza = Stanza("header", 1)
    for number, line in enumerate(map(str.strip, text.split("\n")), start=1):
        if line.startswith("["):
            yield stanza
            stanza = Stanza(line[1:].partition("]")[0].strip().title(), number)
        elif line and not line.startswith("!"):
            tag, colon, value = line.partition(":")
            if not colon:
                raise LexstoreError(
                    f"{name}, line {number}: an OBO line is a tag, a colon and a value. "
                    "Correct the line, or join it to the one above."
                )
            stanza.clauses.append((tag.strip(), value.strip(), number))
            stanza.end = number
    yield stanza


def _describe(name: str, concept: Concept, stanza: Stanza) -> None:
    for tag, value, line in stanza.clauses:
        if tag == "name":
            if concept.label not in ("", label := _unquoted(value)):
                raise LexstoreError(
                    f"{name}, line {line}: {concept.id} is already called {concept.label!r}. "
                    "Give each term its own id and one name."
                )
            concept.label = label
        elif tag == "def":
            concept.definition = _quoted(name, value, line)
        elif tag in SYNONYM_TAGS:
            scope = re.match(r"\s*(EXACT|NARROW|BROAD)\b", QUOTED.sub("", value, count=1))
            stated = scope[1].lower() if scope else tag.removesuffix("synonym").rstrip("_")
            concept.add_synonym(_quoted(name, value, line), stated or "related")
        elif tag == "replaced_by":
            concept.replaced_by.append(_unquoted(value))
        elif tag == "namespace":
            concept.scheme = _unquoted(value)
        elif tag in ("is_a", "instance_of"):
            concept.parents.append(Parent(_unquoted(value), line, tag == "instance_of"))
        elif tag == "property_value" and value.startswith(f'{EXAMPLE_OF_USAGE} "'):
            concept.examples.append(_quoted(name, value.partition(" ")[2], line))


def _quoted(name: str, value: str, line: int) -> str:
    if found := QUOTED.match(value):
        return _unescaped(found[1])
    raise LexstoreError(f"{name}, line {line}: the text needs a double quote at each end. Add it.")


def _unquoted(value: str) -> str:
    return _unescaped(AFTER_A_VALUE.sub("", value))


def _unescaped(text: str) -> str:
    if "\\" in text:
        text = re.sub(r"\\(.)", lambda found: ESCAPES.get(found[1], found[1]), text)
    return tidy(text)
