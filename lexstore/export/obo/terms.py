"""Making the stanzas of one term say what its record says. A new term starts from a blank one."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from lexstore.export.obo.drafts import (
    Draft,
    DraftClause,
    escaped_id,
    escaped_reference,
    escaped_text,
    in_quotes,
)
from lexstore.history.ids import PLAIN_NUMBER
from lexstore.ingest.taxonomies.concepts import Concept, Parent
from lexstore.ingest.taxonomies.obo import (
    EXAMPLE_OF_USAGE,
    EXAMPLE_PROPERTIES,
    SCOPE,
    SCOPES_OF_TAGS,
)
from lexstore.ingest.taxonomies.obo_syntax import (
    QUOTED,
    qualifier_names,
    quoted,
    split_value,
    unquoted,
)

SUBJECT = "http://purl.org/dc/terms/subject"
NOTATION = "http://www.w3.org/2004/02/skos/core#notation"
PARENT_TAGS = {"Term": "is_a", "Instance": "instance_of"}
CLASS_AXIOMS = ("intersection_of", "union_of", "equivalent_to", "disjoint_from")
LOGICAL_TAGS = (*PARENT_TAGS.values(), *CLASS_AXIOMS, "relationship")
SCOPE_WORDS = {"exact": "EXACT", "narrow": "NARROW", "broad": "BROAD"}
OBSOLETE_PREFIX = re.compile(r"obsolete[ _:]", re.IGNORECASE)
REFERENCE = re.compile(r"https?://[^\s\"{}\[\]<>\\]+|[A-Za-z][\w.-]*:\S+")
REFERENCE_LIST = re.compile(rf"\s*\[((?:{QUOTED.pattern}|\\.|[^\]\\])*)\]")


@dataclass(frozen=True)
class Style:
    """How a file refers to terms, and which notations it has."""

    concepts: Mapping[str, Concept]
    written_id: Callable[[str], str] = escaped_id
    has_comments: bool = True
    has_numbers_as_notations: bool = False

    def link(self, id: str) -> str:
        target = self.concepts.get(id)
        if target and self.has_comments and target.label != id:
            return f"{self.written_id(id)} ! {' '.join(target.label.split())}"
        return self.written_id(id)


class Term:
    """The stanzas that have one id. There is nearly always one."""

    def __init__(self, id: str, drafts: list[Draft], style: Style) -> None:
        self.id = id
        self.drafts = drafts
        self._style = style
        if not drafts:
            self._add_stanza("Term")

    def find(self, *tags: str) -> list[DraftClause]:
        return [clause for draft in self.drafts for clause in draft.find(*tags)]

    def add(self, tag: str, value: str) -> None:
        self.drafts[0].add(tag, value)

    def remove(self, *clauses: DraftClause) -> None:
        for draft in self.drafts:
            draft.remove(*clauses)

    def stated_parents(self) -> list[DraftClause]:
        links = self.find(*PARENT_TAGS.values())
        return [link for link in links if not is_conditional(link)]

    def update(self, before: Concept, after: Concept, meaning: Callable[[str], str] = str) -> None:
        """`meaning` gives the concept that the file's reader took a written id for."""
        self._update_name(before, after)
        self._update_definition(before, after)
        self._update_synonyms(before, after)
        self._update_examples(before, after)
        self._annotate(after.annotations)
        if after.is_obsolete:
            self._make_obsolete(after)
        else:
            self._move(before, after, meaning)

    def add_parent(self, parent: Parent) -> None:
        kind = "Instance" if parent.is_instance else "Term"
        self._stanza_of_kind(kind).add(PARENT_TAGS[kind], self._style.link(parent.id))

    def _update_name(self, before: Concept, after: Concept) -> None:
        name = after.label
        if name and after.is_obsolete and not OBSOLETE_PREFIX.match(name):
            name = f"obsolete {name}"
        if name == before.label:
            return
        clauses = [each for each in self.find("name") if unquoted(each.value) == before.label]
        for clause in clauses:
            clause.value = escaped_text(name) + split_value(clause.value)[1]
        if not clauses:
            self.add("name", escaped_text(name))

    def _update_definition(self, before: Concept, after: Concept) -> None:
        source = after.annotations.get("source")
        is_reworded = after.definition != before.definition
        if not (is_reworded or source):
            return
        if not after.definition:
            self.remove(*self.find("def"))
            return
        if not self.find("def"):
            self.add("def", '"" []')
        clause = self.find("def")[0]
        rest = _quoted(clause.value)[1]
        if source:
            rest = _with_source(rest, source, is_only_source=is_reworded)
        clause.value = in_quotes(after.definition) + rest

    def _update_synonyms(self, before: Concept, after: Concept) -> None:
        is_renamed = after.label != before.label or after.is_obsolete
        for clause in self.find(*SCOPES_OF_TAGS):
            synonym, rest = _quoted(clause.value)
            if synonym not in after.synonyms:
                # A synonym that repeats the name was never read. It would be, under a new name.
                if synonym in before.synonyms or (synonym == before.label and is_renamed):
                    self.remove(clause)
            elif synonym == before.label or _scope(before, synonym) != _scope(after, synonym):
                rest = rest[scope.end() :] if (scope := SCOPE.match(rest)) else rest
                clause.tag = "synonym"
                clause.value = f"{in_quotes(synonym)} {_scope(after, synonym)}{rest}"
        written = {_quoted(clause.value)[0] for clause in self.find(*SCOPES_OF_TAGS)}
        for synonym in after.synonyms:
            if synonym not in written:
                self.add("synonym", f"{in_quotes(synonym)} {_scope(after, synonym)} []")

    def _update_examples(self, before: Concept, after: Concept) -> None:
        removed = set(before.examples) - set(after.examples)
        for clause in self.find("property_value"):
            property, value = property_and_value(clause)
            if property in EXAMPLE_PROPERTIES and value in removed:
                self.remove(clause)
        for example in after.examples:
            if example not in before.examples:
                self._add_text(EXAMPLE_OF_USAGE, example)

    def _annotate(self, annotations: Mapping[str, str]) -> None:
        if (domain_id := annotations.get("domain_id", "")) in self._style.concepts:
            self.add("property_value", f"{SUBJECT} {self._style.link(domain_id)}")
        elif domain := annotations.get("domain"):
            self._add_text(SUBJECT, domain)
        # A plain number is mostly just the number of a row in the user's sheet.
        notation = annotations.get("notation", "")
        is_number = PLAIN_NUMBER.fullmatch(notation)
        if notation and (self._style.has_numbers_as_notations or not is_number):
            self._add_text(NOTATION, notation)
        for name, tag in (("creator", "created_by"), ("created", "creation_date")):
            if name in annotations and not self.find(tag):
                self.add(tag, escaped_text(annotations[name]))

    def _add_text(self, property: str, text: str) -> None:
        if (property, text) not in map(property_and_value, self.find("property_value")):
            self.add("property_value", f"{property} {in_quotes(text)} xsd:string")

    def _make_obsolete(self, concept: Concept) -> None:
        self.remove(*self.find(*LOGICAL_TAGS, "is_obsolete", "replaced_by"))
        self.add("is_obsolete", "true")
        for id in concept.replaced_by:
            self.add("replaced_by", self._style.written_id(id))

    def _move(self, before: Concept, after: Concept, meaning: Callable[[str], str]) -> None:
        """A new parent takes the line of one that goes."""
        left = {parent.id for parent in before.parents if parent not in after.parents}
        # The file may state a link that the reader left out, as it closed a cycle.
        stated = [
            Parent(unquoted(clause.value), is_instance=clause.tag == "instance_of")
            for clause in self.stated_parents()
        ]
        joined = [parent for parent in after.parents if parent not in (*before.parents, *stated)]
        for clause in self.stated_parents():
            if meaning(unquoted(clause.value)) not in left:
                continue
            if joined and joined[0].is_instance == (clause.tag == "instance_of"):
                clause.value = self._style.link(joined.pop(0).id)
            else:
                self.remove(clause)
        for parent in joined:
            self.add_parent(parent)

    def _stanza_of_kind(self, kind: str) -> Draft:
        """An instance that also has the axioms of a class takes a stanza of each kind."""
        for draft in self.drafts:
            if draft.kind == kind:
                return draft
        if self.drafts[0].find(*LOGICAL_TAGS):
            return self._add_stanza(kind)
        self.drafts[0].kind = kind
        return self.drafts[0]

    def _add_stanza(self, kind: str) -> Draft:
        draft = Draft(kind)
        draft.add("id", self._style.written_id(self.id))
        self.drafts.append(draft)
        return draft


def is_conditional(clause: DraftClause) -> bool:
    return "gci_relation" in qualifier_names(clause.value)


def property_and_value(clause: DraftClause) -> tuple[str, str]:
    """The parts of a property_value clause."""
    property, value = [*clause.value.split(maxsplit=1), "", ""][:2]
    return property, _quoted(value)[0] if QUOTED.match(value) else unquoted(value)


def _quoted(value: str) -> tuple[str, str]:
    """The file was read when it was ingested, so no message needs its name or line."""
    return quoted("", value, 0)


def _scope(concept: Concept, synonym: str) -> str:
    return SCOPE_WORDS.get(concept.synonym_scopes.get(synonym, "exact"), "RELATED")


def _with_source(rest: str, source: str, is_only_source: bool) -> str:
    """What follows a definition's text, with its source: as cross-references, if it is ids."""
    found = REFERENCE_LIST.match(rest)
    listed, tail = (found[1].strip(), rest[found.end() :]) if found else ("", rest)
    if is_only_source:
        listed, tail = "", ""
    ids = re.split(r"\s*[;|]\s*|,\s+", source)
    if all(map(REFERENCE.fullmatch, ids)):
        present = re.split(r"[,\s]+", listed)
        new = [id for id in map(escaped_reference, ids) if id not in present]
        return f" [{', '.join(filter(None, [listed, *new]))}]{tail}"
    qualifier = f"source={in_quotes(source)}"
    if qualifier in tail:
        return rest
    if tail.lstrip().startswith("{"):
        return f" [{listed}] {{{qualifier}, {tail.lstrip()[1:]}"
    return f" [{listed}] {{{qualifier}}}{tail}"
