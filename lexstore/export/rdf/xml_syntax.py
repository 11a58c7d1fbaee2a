"""Where each statement stands in the text of a valid RDF/XML file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, pairwise
from typing import Any, NamedTuple
from urllib.parse import urljoin
from xml.parsers import expat

from lexstore.export.rdf.patch import LayoutError, Section
from lexstore.export.rdf.triples import (
    FIRST,
    NIL,
    REST,
    STRING,
    TYPE,
    XML_LITERAL,
    Literal,
    Node,
    Triple,
    renamed,
    stable_names,
)
from lexstore.ingest.taxonomies.rdf import BASE, uri
from lexstore.ingest.taxonomies.rdf_xml import DECLARATION, RDF

DESCRIPTION = uri("rdf:Description")
SYNTAX_ATTRIBUTES = ("about", "ID", "nodeID", "resource", "datatype", "parseType")
START_TAG = re.compile(r"""<(?:[^>"']++|"[^"]*+"|'[^']*+')*+>""")
ABSOLUTE = re.compile(r"[A-Za-z][\w+.-]*:")


@dataclass(slots=True, eq=False)
class Element:
    """Its content is between `inside` and `outside`. An empty-element tag has none."""

    name: str
    namespaces: dict[str, str]
    base: str
    language: str
    start: int = 0
    inside: int = 0
    outside: int = 0
    end: int = 0
    syntax: dict[str, str] = field(default_factory=dict)
    """The attributes such as rdf:about, by their local names."""
    properties: dict[str, str] = field(default_factory=dict)
    """The attributes that are statements, by their names as written."""
    children: list["Element"] = field(default_factory=list)
    text: str = ""

    @property
    def uri(self) -> str:
        return self.expanded(self.name)

    @property
    def is_empty_tag(self) -> bool:
        return self.inside == self.end

    def expanded(self, name: str) -> str:
        prefix, _, local = name.rpartition(":")
        return self.namespaces.get(prefix, "") + local

    def resolved(self, reference: str) -> str:
        if ABSOLUTE.match(reference):
            return reference
        path, mark, fragment = reference.partition("#")
        base = self.base.partition("#")[0]
        return (urljoin(base, path) if path else base) + mark + fragment


class Place(NamedTuple):
    """A statement is made by an element, or by the `name` or an attribute of the element."""

    triple: Triple
    parent: Element
    element: Element
    part: str = ""


NAME = "<name>"
ITEM = "<item>"
"""The element is an item of a list."""


class XmlDocument:
    def __init__(self, text: str) -> None:
        self.text = text
        self.entities: dict[str, str] = {}
        self.root = _TreeBuilder(text, self.entities).root
        if self.root.uri != uri("rdf:RDF"):
            raise LayoutError
        self._blank_numbers = count()
        self._subjects: dict[Element, str] = {}
        self._rests: list[Triple] = []
        places = [place for element in self.root.children for place in self._node(element)]
        triples = [place.triple for place in places]
        names = stable_names([*triples, *self._rests])
        self.triples = renamed(triples, names)
        self.places = [Place(t, *place[1:]) for t, place in zip(self.triples, places, strict=True)]
        self.subjects = {element: names.get(s, s) for element, s in self._subjects.items()}
        """What each element that may hold properties describes."""

    def sections(self) -> list[Section]:
        return [Section(self.subjects[each], each.start, each.end) for each in self.root.children]

    def _node(self, element: Element) -> Iterator[Place]:
        syntax = element.syntax
        if "about" in syntax or "ID" in syntax:
            subject = element.resolved(syntax.get("about", f"#{syntax.get('ID')}"))
        else:
            subject = syntax.get("nodeID") or self._new_blank()
        if element.uri != DESCRIPTION:
            yield Place(Triple(subject, TYPE, element.uri), element, element, NAME)
        yield from self._attributes(subject, element)
        yield from self._properties(subject, element)

    def _attributes(self, subject: str, element: Element) -> Iterator[Place]:
        for name, value in element.properties.items():
            predicate = element.expanded(name)
            object = (
                element.resolved(value) if predicate == TYPE else Literal(value, element.language)
            )
            yield Place(Triple(subject, predicate, object), element, element, name)

    def _properties(self, subject: str, parent: Element) -> Iterator[Place]:
        self._subjects[parent] = subject
        members = count(1)
        for element in parent.children:
            predicate = element.uri
            if predicate == uri("rdf:li"):
                predicate = f"{RDF}_{next(members)}"
            object, inner = self._object(element)
            yield Place(Triple(subject, predicate, object), parent, element)
            yield from inner

    def _object(self, element: Element) -> tuple[Node, list[Place]]:
        """The object of a property, and the statements that are inside its element."""
        syntax = element.syntax
        match syntax.get("parseType"):
            case "Resource":
                node = self._new_blank()
                return node, list(self._properties(node, element))
            case "Collection":
                return self._list(element)
            case str():
                return Literal(self.text[element.inside : element.outside], "", XML_LITERAL), []
        if element.children:
            inner = list(self._node(element.children[0]))
            return self._subjects[element.children[0]], inner
        if "resource" in syntax:
            node = element.resolved(syntax["resource"])
        elif "nodeID" in syntax or element.properties:
            node = syntax.get("nodeID") or self._new_blank()
        elif "datatype" in syntax:
            datatype = element.resolved(syntax["datatype"])
            return Literal(element.text, "", "" if datatype == STRING else datatype), []
        else:
            return Literal(element.text, element.language), []
        return node, list(self._attributes(node, element))

    def _list(self, element: Element) -> tuple[Node, list[Place]]:
        nodes = [self._new_blank() for _ in element.children]
        places: list[Place] = []
        for node, item in zip(nodes, element.children, strict=True):
            places += self._node(item)
            places.append(Place(Triple(node, FIRST, self._subjects[item]), element, item, ITEM))
        nodes.append(NIL)
        self._rests += [Triple(node, REST, rest) for node, rest in pairwise(nodes)]
        return nodes[0], places

    def _new_blank(self) -> str:
        """No rdf:nodeID can be a number."""
        return str(next(self._blank_numbers))


class _TreeBuilder:
    def __init__(self, text: str, entities: dict[str, str]) -> None:
        self._text = text
        # The text is decoded already, so the encoding that it declares no longer applies.
        self._data = DECLARATION.sub(lambda found: " " * len(found[0]), text, count=1).encode()
        self._bytes_read = self._characters_read = 0
        self._open = [Element("", {}, BASE, "")]
        self._parser = parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._characters
        parser.EntityDeclHandler = lambda name, _, value, *rest: entities.update(
            {name: value or ""}
        )
        parser.Parse(self._data, True)
        (self.root,) = self._open[0].children

    def _offset(self) -> int:
        """Expat counts bytes, not characters."""
        index = self._parser.CurrentByteIndex
        self._characters_read += len(self._data[self._bytes_read : index].decode())
        self._bytes_read = index
        return self._characters_read

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        parent = self._open[-1]
        element = Element(name, parent.namespaces, parent.base, parent.language)
        if not (tag := START_TAG.match(self._text, self._offset())):
            raise LayoutError
        element.start, element.inside = tag.span()
        if declared := {k[6:]: v for k, v in attributes.items() if k.split(":")[0] == "xmlns"}:
            element.namespaces = parent.namespaces | declared
        for key, value in attributes.items():
            self._read_attribute(element, key, value)
        parent.children.append(element)
        self._open.append(element)

    def _read_attribute(self, element: Element, key: str, value: str) -> None:
        local = key.rpartition(":")[2]
        if key == "xml:lang":
            element.language = value.lower()
        elif key == "xml:base":
            element.base = element.resolved(value)
        elif local in SYNTAX_ATTRIBUTES and (key == local or element.expanded(key) == RDF + local):
            element.syntax[local] = value
        elif not key.startswith("xml"):
            element.properties[key] = value

    def _end(self, _: Any) -> None:
        element = self._open.pop()
        if self._text[element.inside - 2] == "/":
            element.outside = element.end = element.inside
        else:
            element.outside = self._offset()
            element.end = self._text.index(">", element.outside) + 1

    def _characters(self, text: str) -> None:
        if not self._open[-1].children:
            self._open[-1].text += text
