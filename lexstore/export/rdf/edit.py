"""A graph that records the statements that are removed from it and added to it."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from itertools import count

from lexstore.export.rdf.triples import FIRST, NIL, REST, Node, Triple, is_blank
from lexstore.ingest.taxonomies.rdf import uri

SOURCE = uri("owl:annotatedSource")
PROPERTY = uri("owl:annotatedProperty")
TARGET = uri("owl:annotatedTarget")


class GraphEdit:
    """Dictionaries with no values serve as sets that keep their order."""

    def __init__(self, triples: Iterable[Triple]) -> None:
        self.removed: dict[Triple, None] = {}
        self.added: dict[Triple, None] = {}
        self._by_subject: dict[Node, dict[Triple, None]] = defaultdict(dict)
        self._by_object: dict[Node, dict[Triple, None]] = defaultdict(dict)
        self._blank_numbers = count(1)
        for triple in triples:
            self._index(triple)

    def about(self, subject: Node, predicates: Collection[str] | None = None) -> list[Triple]:
        triples = self._by_subject.get(subject, ())
        return [each for each in triples if predicates is None or each.predicate in predicates]

    def mentions(self, object: Node, predicates: Collection[str] | None = None) -> list[Triple]:
        triples = self._by_object.get(object, ())
        return [each for each in triples if predicates is None or each.predicate in predicates]

    def objects(self, subject: Node, *predicates: str) -> list[Node]:
        return [triple.object for triple in self.about(subject, predicates)]

    def items(self, head: Node) -> list[Triple]:
        """The rdf:first statements of a list."""
        items: dict[Triple, None] = {}
        while (first := self.about(head, [FIRST])) and first[0] not in items:
            items[first[0]] = None
            head = next(iter(self.objects(head, REST)), NIL)
        return list(items)

    def add(self, subject: str, predicate: str, object: Node) -> None:
        triple = Triple(subject, uri(predicate), object)
        if triple in self.removed:
            del self.removed[triple]
        elif triple not in self._by_subject[subject]:
            self.added[triple] = None
        self._index(triple)

    def remove(self, triple: Triple, keep_object: bool = False) -> None:
        """Its annotations go too, as they would state it again, and so does a node that it held."""
        if triple not in self._by_subject[triple.subject]:
            return
        axioms = self.axioms_on(triple)
        del self._by_subject[triple.subject][triple]
        self._by_object.get(triple.object, {}).pop(triple, None)
        if triple in self.added:
            del self.added[triple]
        else:
            self.removed[triple] = None
        for axiom in axioms:
            self.remove_description(axiom)
        if is_blank(triple.object) and not (keep_object or self.mentions(triple.object)):
            self.remove_description(triple.object)

    def remove_description(self, subject: Node) -> None:
        for triple in self.about(subject):
            self.remove(triple)

    def replace(self, triple: Triple, object: Node, keep_annotations: bool = False) -> None:
        if object == triple.object:
            return
        for axiom in self.axioms_on(triple) if keep_annotations else ():
            for target in self.about(axiom, [TARGET]):
                self.replace(target, object)
        self.remove(triple)
        self.add(triple.subject, triple.predicate, object)

    def axioms_on(self, triple: Triple) -> list[str]:
        """The owl:Axiom nodes that annotate a statement."""
        return [
            axiom
            for axiom, _, _ in self.mentions(triple.subject, [SOURCE])
            if triple.predicate in self.objects(axiom, PROPERTY)
            and self.content(triple.object) in map(self.content, self.objects(axiom, TARGET))
        ]

    def new_blank(self) -> str:
        return f"added-{next(self._blank_numbers)}"

    def new_list(self, items: Sequence[Node]) -> str:
        head = NIL
        for item in reversed(items):
            head, rest = self.new_blank(), head
            self.add(head, FIRST, item)
            self.add(head, REST, rest)
        return head

    def copy(self, node: Node) -> Node:
        """A new blank node with the same content. Any other node is its own copy."""
        if not is_blank(node):
            return node
        copy = self.new_blank()
        for _, predicate, object in self.about(node):
            self.add(copy, predicate, self.copy(object))
        return copy

    def content(self, node: Node, within: frozenset[Node] = frozenset()) -> Hashable:
        """An axiom does not point to the blank node of its statement, but repeats it."""
        if not is_blank(node) or node in within:
            return node
        return frozenset((p, self.content(o, within | {node})) for _, p, o in self.about(node))

    def _index(self, triple: Triple) -> None:
        self._by_subject[triple.subject][triple] = None
        if isinstance(triple.object, str):
            self._by_object[triple.object][triple] = None
