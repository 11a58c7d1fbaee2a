"""Writing the changes alone, in the Knowledge Graph Change Language."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from duckdb import DuckDBPyConnection

from lexstore.export.concepts import HierarchySource, all_concepts, source_of
from lexstore.export.hierarchy import Hierarchy
from lexstore.export.obo.drafts import Draft
from lexstore.export.obo.terms import Style, Term
from lexstore.export.obo.write import obo_id
from lexstore.history.differences import Difference, differences
from lexstore.history.editor import synonyms_of
from lexstore.ingest.taxonomies.concepts import Concept, Parent
from lexstore.ingest.taxonomies.obo_syntax import stanzas, unquoted
from lexstore.ingest.taxonomies.rdf import SYNTAXES
from lexstore.progress import warn

URI = re.compile(r"(?:https?|urn|file):\S+")
# Each is worded to complete "KGCL cannot hold ...".
APOSTROPHES = "apostrophes, which are written as \u2019"
UNNAMED_SYNONYMS = "the removal or new scope of a synonym with an apostrophe"
EXAMPLES = "examples"
TRANSLATIONS = "texts in other languages"
HIDDEN_SYNONYMS = "hidden synonyms, which are written as related ones"
UNSTATED_PARENTS = "the removal of a parent that intersection_of gives"
ANNOTATIONS = {
    "source": "the sources of definitions",
    "creator": "creators",
    "domain": "domains",
    "notation": "notations",
}


def write_kgcl(connection: DuckDBPyConnection, path: Path, lexicon_id: str) -> None:
    changes = differences(connection)
    script = _Script(source_of(connection), lexicon_id)
    if script.is_for_obo and any(before for before, _ in changes):
        script.read_links(Hierarchy(all_concepts(connection)).without(changes))
    path.write_text("".join(f"{line}\n" for line in script.lines(changes)), "utf-8", newline="\n")
    if script.not_held:
        kinds = [f"{what} ({len(ids):,}, as in {ids[0]})" for what, ids in script.not_held.items()]
        warn(f"KGCL cannot hold {'; '.join(kinds)}. An export of the whole hierarchy has them.")


class _Script:
    """`not_held` collects, by kind, the concepts with a change that the language cannot state."""

    def __init__(self, source: HierarchySource, lexicon_id: str) -> None:
        self._source = source
        self._lexicon_id = lexicon_id
        self.is_for_obo = source.format == "obo"
        self._is_for_skos = source.format in SYNTAXES
        self._written_links: dict[tuple[str, str], list[str]] = defaultdict(list)
        self.not_held: dict[str, list[str]] = defaultdict(list)

    def read_links(self, release: Hierarchy) -> None:
        """An OBO file may name a parent by an earlier id, and an edge is deleted as it is named."""
        for stanza in stanzas("", self._source.text()):
            term = Term(stanza.value("id"), [Draft(stanza.kind, stanza)], Style({}))
            for clause in term.stated_parents():
                written = unquoted(clause.value)
                self._written_links[term.id, release.meaning(written)].append(written)

    def lines(self, changes: Sequence[Difference]) -> Iterator[str]:
        """A node is created before any edge names it, and has lost its edges when it goes.

        A tool would otherwise move an obsolete node's children by rules of its own.
        """
        for before, after in changes:
            if before is None:
                yield f"create node {self._node(after.id)} {self._text(after.id, after.label)}"
        for before, after in changes:
            before = before or Concept(after.id, after.label)
            yield from self._edges(before, after)
            yield from self._label_and_definition(before, after)
            yield from self._synonyms(before, after)
            self._note_what_has_no_command(before, after)
        for _, after in changes:
            if after.is_obsolete:
                heirs = [f"with replacement {self._node(id)}" for id in after.replaced_by[:1]]
                yield " ".join(["obsolete", self._node(after.id), *heirs])

    def _edges(self, before: Concept, after: Concept) -> Iterator[str]:
        """A move is two commands, as the Ontology Access Kit does not apply `move` to OBO."""
        id = after.id
        for parent in before.parents:
            if parent in after.parents:
                continue
            written = self._written_links[id, parent.id] if self.is_for_obo else [parent.id]
            if not written:
                self.not_held[UNSTATED_PARENTS].append(id)
            for parent_id in written:
                yield f"delete edge {self._edge(id, parent._replace(id=parent_id))}"
        for parent in after.parents:
            if parent not in before.parents:
                yield f"create edge {self._edge(id, parent)}"

    def _label_and_definition(self, before: Concept, after: Concept) -> Iterator[str]:
        id, node = after.id, self._node(after.id)
        if after.label != before.label:
            old, new = self._text(id, before.label), self._text(id, after.label)
            yield f"rename {node} from {old} to {new}"
        if after.definition == before.definition:
            return
        if not after.definition:
            yield f"remove definition for {node}"
        elif before.definition:
            yield f"change definition of {node} to {self._text(id, after.definition)}"
        else:
            yield f"add definition {self._text(id, after.definition)} to {node}"

    def _synonyms(self, before: Concept, after: Concept) -> Iterator[str]:
        """A synonym gets another scope by being removed and created again."""
        id, node = after.id, self._node(after.id)
        old, new = synonyms_of(before), synonyms_of(after)
        for synonym in old | new:
            scope = new.get(synonym)
            if scope == old.get(synonym):
                continue
            if synonym in old and "'" in synonym:
                self.not_held[UNNAMED_SYNONYMS].append(id)
                continue
            if synonym in old:
                yield f"remove synonym {self._text(id, synonym)} for {node}"
            if scope == "hidden":
                self.not_held[HIDDEN_SYNONYMS].append(id)
                scope = "related"
            if scope:
                yield f"create {scope} synonym {self._text(id, synonym)} for {node}"

    def _note_what_has_no_command(self, before: Concept, after: Concept) -> None:
        if after.examples != before.examples:
            self.not_held[EXAMPLES].append(after.id)
        if after.translations != before.translations:
            self.not_held[TRANSLATIONS].append(after.id)
        for name, what in ANNOTATIONS.items():
            if name in after.annotations:
                self.not_held[what].append(after.id)

    def _edge(self, id: str, parent: Parent) -> str:
        predicate = "rdf:type" if parent.is_instance else "rdfs:subClassOf"
        if self._is_for_skos:
            predicate = "skos:broader"
        return f"{self._node(id)} {predicate} {self._node(parent.id)}"

    def _node(self, id: str) -> str:
        if URI.fullmatch(id):
            return f"<{id}>"
        return id if self.is_for_obo and " " not in id else obo_id(id, self._lexicon_id)

    def _text(self, id: str, text: str) -> str:
        """The grammar has no way to escape the single quote, which ends a text."""
        if "'" in text:
            self.not_held[APOSTROPHES].append(id)
        return "'" + " ".join(text.replace("'", "\u2019").split()) + "'"
