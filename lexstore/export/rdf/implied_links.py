"""Statements that only imply a link, and that a move elsewhere in the tree has made untrue.

They are transitive links, membership of a collection, and the genus of an equivalent class. One
that stayed would give the concept its old place back when the export is read.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from lexstore.export.hierarchy import Hierarchy
from lexstore.export.rdf.edit import TARGET, GraphEdit
from lexstore.export.rdf.links import SUBCLASS_OF, LinkWriter
from lexstore.export.rdf.triples import TYPE, Triple
from lexstore.ingest.taxonomies import owl, skos
from lexstore.ingest.taxonomies.concepts import Concept
from lexstore.ingest.taxonomies.rdf import is_blank, uri
from lexstore.ingest.taxonomies.rdf_reader import Vocabulary
from lexstore.progress import warn


class ImpliedLinks:
    def __init__(
        self,
        edit: GraphEdit,
        links: LinkWriter,
        now: Hierarchy,
        release: Hierarchy,
    ) -> None:
        self._edit = edit
        self._links = links
        self._now = now
        self._release = release
        self._concepts = now.concepts
        released = release.concepts
        moved = [id for id in released if released[id].parents != now.concepts[id].parents]
        self._affected = _with_descendants(moved, released)
        self._kept: set[tuple[str, str]] = set()

    def write(self, vocabulary: Vocabulary) -> None:
        if not self._affected:
            return
        self._write_transitive(vocabulary)
        self._write_collections(vocabulary)
        if vocabulary.is_ontology:
            self._write_genera(vocabulary)
        for id in self._affected:
            for parent in self._concepts[id].parents:
                if not self._is_read_back(id, parent.id):
                    self._links.link(id, parent)

    def _is_untrue(self, id: str, ancestor: str) -> bool:
        """A link that the store never had, as it made a cycle, stays in the file."""
        if id not in self._affected:
            return False
        ancestor = self._release.meaning(ancestor)
        if self._now.is_under(id, ancestor):
            self._kept.add((id, ancestor))
            return False
        return self._release.is_under(id, ancestor)

    def _is_read_back(self, id: str, parent_id: str) -> bool:
        """An implied link names a parent only while no other links lead there."""
        if (id, parent_id) in self._kept and not self._now.has_second_way_up(id, parent_id):
            return True
        return any(
            self._links.statements(id, each) for each in self._links.written_ids(id, parent_id)
        )

    def _write_transitive(self, vocabulary: Vocabulary) -> None:
        ((upward, downward),) = skos.TRANSITIVE
        for id in self._affected:
            for triple in self._edit.about(id, vocabulary.graph.subproperties(upward)):
                if self._is_untrue(id, str(triple.object)):
                    self._edit.remove(triple)
            for triple in self._edit.mentions(id, vocabulary.graph.subproperties(downward)):
                if self._is_untrue(id, triple.subject):
                    self._edit.remove(triple)

    def _write_collections(self, vocabulary: Vocabulary) -> None:
        edit = self._edit
        for id, collection, ancestor in vocabulary.skos.through_collections():
            if not self._is_untrue(id, ancestor):
                continue
            if not (edit.objects(collection, TYPE) or collection in vocabulary.skos.blank_concepts):
                # With no members left, nothing else would tell it from a concept.
                edit.add(collection, TYPE, uri("skos:Collection"))
            self._links.unlink(id, collection)
            edit.remove(Triple(collection, uri("skos:member"), id))
            for triple in edit.about(collection, [uri("skos:memberList")]):
                members = [item.object for item in edit.items(triple.object)]
                if id in members:
                    edit.replace(triple, edit.new_list([each for each in members if each != id]))

    def _write_genera(self, vocabulary: Vocabulary) -> None:
        weakened = []
        for each in owl.intersections(vocabulary.graph):
            untrue = [genus for genus in each.genera if self._is_untrue(each.id, genus)]
            if not untrue:
                continue
            heirs = {genus: self._heir(each.id, genus) for genus in untrue}
            if all(heirs.values()):
                self._replace_genera(each, heirs)
                continue
            self._take_apart(each)
            if each.predicate != SUBCLASS_OF:
                weakened.append(f"{self._concepts[each.id].label} [{each.id}]")
        if weakened:
            warn(
                "These classes were defined as equivalent to an intersection with a class that "
                "they are no longer under. The export drops the equivalence, and keeps its "
                f"restrictions as superclasses: {'; '.join(weakened)}."
            )

    def _heir(self, id: str, genus: str) -> str:
        """The class that the genus was merged into, if this one is now under that."""
        heir = self._now.meaning(genus)
        return heir if self._now.is_under(id, heir) else ""

    def _replace_genera(self, intersection: owl.Intersection, heirs: Mapping[str, str]) -> None:
        edit = self._edit
        statement = Triple(intersection.id, intersection.predicate, intersection.node)
        copies = [
            each for axiom in edit.axioms_on(statement) for each in edit.objects(axiom, TARGET)
        ]
        for node in [intersection.node, *copies]:
            for head in edit.objects(node, uri("owl:intersectionOf")):
                for item in edit.items(head):
                    if item.object in heirs:
                        edit.replace(item, heirs[str(item.object)])

    def _take_apart(self, intersection: owl.Intersection) -> None:
        """Another genus would make a claim that the user has not made, so only the rest is kept."""
        edit, (id, predicate, node, members) = self._edit, intersection
        restrictions = [edit.copy(member) for member in members if is_blank(member)]
        for triple in edit.about(id, [predicate]):
            if node in (id, triple.object):
                edit.remove(triple)
        stated = [edit.content(each) for each in edit.objects(id, SUBCLASS_OF)]
        for restriction in restrictions:
            if edit.content(restriction) in stated:
                edit.remove_description(restriction)
            else:
                edit.add(id, SUBCLASS_OF, restriction)
        self._kept -= {(id, genus) for genus in intersection.genera}


def _with_descendants(ids: Iterable[str], concepts: Mapping[str, Concept]) -> dict[str, None]:
    below = defaultdict(list)
    for id, concept in concepts.items():
        for parent in concept.parents:
            below[parent.id].append(id)
    found: dict[str, None] = {}
    waiting = list(ids)
    for id in waiting:
        if id not in found:
            found[id] = None
            waiting += below[id]
    return found
