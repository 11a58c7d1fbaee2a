"""Reading the concepts of an OBO file."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from lexstore.errors import LexstoreError
from lexstore.ingest.taxonomies.concepts import (
    OTHER_LINKS,
    OWL_THING,
    Concept,
    LeftOut,
    Parent,
    Taxonomy,
)
from lexstore.ingest.taxonomies.implied_links import add_implied_links
from lexstore.ingest.taxonomies.obo_syntax import (
    Stanza,
    qualifier_names,
    quoted,
    stanzas,
    unquoted,
)
from lexstore.progress import warn

CONCEPT_KINDS = ("Term", "Instance")
FOUNDRY = "http://purl.obolibrary.org/obo/"
EXAMPLE_OF_USAGE = "IAO:0000112"
EXAMPLE_PROPERTIES = (EXAMPLE_OF_USAGE, "obo:IAO_0000112", f"{FOUNDRY}IAO_0000112")
# OBO 1.0 had a tag for each scope.
SCOPES_OF_TAGS = {
    "synonym": "related",
    "exact_synonym": "exact",
    "narrow_synonym": "narrow",
    "broad_synonym": "broad",
    "related_synonym": "related",
}
SCOPE = re.compile(r"\s*(EXACT|NARROW|BROAD|RELATED)\b")
COMMENT_INSIDE_A_WORD = re.compile(r"^[^!]*[^\s\\!]!")
OTHER_LINK_TAGS = {"relationship", "union_of", "equivalent_to", "disjoint_from"}
CONDITIONAL_LINKS = "links that hold only under a condition (gci_relation)"


def parse(name: str, text: str) -> Taxonomy:
    parts = stanzas(name, text)
    header = next(parts)
    terms = _Terms(name)
    for stanza in parts:
        terms.read(stanza)
    terms.finish()
    return Taxonomy(
        "obo",
        terms.concepts,
        where=lambda each: f"{name}, line {each.line}",
        obsolete=terms.obsolete,
        other_ids=terms.other_ids - terms.concepts.keys(),
        left_out=terms.left_out,
        has_imports=bool(header.value("import")),
        title=header.value("ontology"),
        version=header.value("data-version"),
        license=_license(header),
    )


def idspaces(header: Stanza) -> dict[str, str]:
    """The start of the URIs of each prefix that the header declares."""
    declared = [unquoted(each.value).split() for each in header.clauses if each.tag == "idspace"]
    return {words[0]: words[1] for words in declared if len(words) > 1}


def uri_of(id: str, idspaces: Mapping[str, str]) -> str | None:
    """The URI that an id such as ENVO:00002011 stands for. None if it has another form."""
    prefix, colon, local = id.partition(":")
    if colon and prefix in idspaces:
        return idspaces[prefix] + local
    if re.fullmatch(r"[A-Za-z]\w*:\w+", id):
        return f"{FOUNDRY}{prefix}_{local}"
    return None


class _Terms:
    """Collects the stanzas of one file. The format lets several stanzas describe one term."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.concepts: dict[str, Concept] = {}
        self.obsolete: dict[str, Concept] = {}
        self.other_ids: set[str] = set()
        self.left_out: LeftOut = defaultdict(list)
        self._alt_ids: dict[str, Concept] = {}
        self._genera: list[tuple[str, Parent]] = []
        self._lines_of_repeats: list[int] = []
        self._lines_of_cut_names: list[int] = []

    def read(self, stanza: Stanza) -> None:
        id = stanza.value("id")
        if not id:
            raise LexstoreError(
                f"{self.name}, line {stanza.line}: the stanza has no id. Give it one."
            )
        if stanza.kind not in CONCEPT_KINDS:
            self.other_ids.add(id)
            self.other_ids.update(unquoted(c.value) for c in stanza.clauses if c.tag == "alt_id")
            if stanza.kind != "Typedef":
                self.left_out["stanzas of an unknown type"].append(Concept(id, line=stanza.line))
            return
        if id in self.concepts:
            self._check_same_name(self.concepts[id], stanza)
        else:
            self.concepts[id] = Concept(id, line=stanza.line)
        self._describe(self.concepts[id], stanza)

    def finish(self) -> None:
        """Settle what may depend on a later stanza."""
        for id in self.obsolete:
            del self.concepts[id]
        alt_ids = {id: each for id, each in self._alt_ids.items() if id not in self.concepts}
        for id, merged in alt_ids.items():
            known = self.obsolete.setdefault(id, merged)
            known.replaced_by = known.replaced_by or merged.replaced_by
        for id, concept in self.concepts.items():
            concept.parents = list(_resolved(id, concept.parents, alt_ids))
        genera = [
            (id, genus)
            for id, stated in self._genera
            for genus in _resolved(id, [stated], alt_ids)
            if id in self.concepts
        ]
        add_implied_links(self.concepts, genera)
        if lines := self._lines_of_repeats:
            warn(
                f"{self.name}, line {lines[0]}: a term may have one name and one def, so the first "
                f"of each is used. Further ones ({len(lines):,} in all) are left out."
            )
        if lines := self._lines_of_cut_names:
            warn(
                f"{self.name}, line {lines[0]}: a ! starts a comment, and so ends the name. "
                f"In such names ({len(lines):,} in all), write \\! for the character itself."
            )

    def _check_same_name(self, concept: Concept, stanza: Stanza) -> None:
        """Two stanzas with one id and two names are two terms, which must not become one."""
        for tag, value, line, _ in stanza.clauses:
            if tag == "name":
                if concept.label in ("", unquoted(value)):
                    return
                raise LexstoreError(
                    f"{self.name}, line {line}: {concept.id} is already called {concept.label!r}. "
                    "Give each term its own id."
                )

    def _describe(self, concept: Concept, stanza: Stanza) -> None:
        for tag, value, line, _ in stanza.clauses:
            if tag == "name":
                concept.label = self._first(concept.label, unquoted(value), line)
                if "!" in value and COMMENT_INSIDE_A_WORD.search(value):
                    self._lines_of_cut_names.append(line)
            elif tag == "def":
                definition, _ = quoted(self.name, value, line)
                concept.definition = self._first(concept.definition, definition, line)
            elif tag in ("is_a", "instance_of", "intersection_of"):
                self._link(concept, tag, value, line)
            elif tag in SCOPES_OF_TAGS:
                synonym, rest = quoted(self.name, value, line)
                scope = SCOPE.match(rest)
                concept.add_synonym(synonym, scope[1].lower() if scope else SCOPES_OF_TAGS[tag])
            elif tag in OTHER_LINK_TAGS:
                self.left_out[OTHER_LINKS].append(Parent(concept.id, line))
            elif tag == "property_value" and value.startswith(EXAMPLE_PROPERTIES):
                property, text = _property_and_value(value)
                if property in EXAMPLE_PROPERTIES and text.startswith('"'):
                    concept.examples.append(quoted(self.name, text, line)[0])
            elif tag == "namespace":
                concept.scheme = unquoted(value)
            elif tag == "is_obsolete" and unquoted(value).lower() == "true":
                self.obsolete[concept.id] = concept
            elif tag == "replaced_by":
                concept.replaced_by.append(unquoted(value))
            elif tag == "alt_id":
                alt_id = unquoted(value)
                self._alt_ids[alt_id] = Concept(alt_id, line=line, replaced_by=[concept.id])

    def _first(self, earlier: str, text: str, line: int) -> str:
        if earlier and text != earlier:
            self._lines_of_repeats.append(line)
        return earlier or text

    def _link(self, concept: Concept, tag: str, value: str, line: int) -> None:
        parent = Parent(unquoted(value), line, tag == "instance_of")
        if not parent.id:
            raise LexstoreError(f"{self.name}, line {line}: {tag} names no term. Add its id.")
        if "gci_relation" in qualifier_names(value):
            self.left_out[CONDITIONAL_LINKS].append(parent)
        elif tag != "intersection_of":
            concept.parents.append(parent)
        elif " " in parent.id:
            # A relation and a term: what sets this term apart within its genus.
            self.left_out[OTHER_LINKS].append(parent)
        else:
            self._genera.append((concept.id, parent))


def _resolved(child: str, parents: list[Parent], alt_ids: dict[str, Concept]) -> Iterator[Parent]:
    """The parents under their own ids. A root may name itself or owl:Thing as its parent."""
    for parent in parents:
        if parent.id in alt_ids:
            parent = parent._replace(id=alt_ids[parent.id].replaced_by[0])
        if parent.id != child and parent.id not in OWL_THING:
            yield parent


def _property_and_value(value: str) -> tuple[str, str]:
    property, *rest = value.split(maxsplit=1) or [""]
    return property, "".join(rest)


def _license(header: Stanza) -> str:
    for clause in header.clauses:
        property, text = _property_and_value(clause.value)
        if clause.tag == "property_value" and property.endswith("license"):
            return text.split('"')[1] if text.startswith('"') else unquoted(text).partition(" ")[0]
    return ""
