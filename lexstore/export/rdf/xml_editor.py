"""Removing and adding statements in the text of an RDF/XML file, in its layout."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, count
from xml.sax.saxutils import escape, quoteattr

from lexstore.export.rdf.patch import (
    Patch,
    Sections,
    Splice,
    commonest,
    cut_section,
    gap_before,
    line_end,
    relative,
    spliced,
)
from lexstore.export.rdf.triples import (
    STRING,
    TYPE,
    Literal,
    Node,
    Triple,
    comparable,
    is_blank,
    tag_spellings,
)
from lexstore.export.rdf.xml_syntax import (
    DESCRIPTION,
    ITEM,
    NAME,
    Element,
    Place,
    XmlDocument,
)
from lexstore.ingest.taxonomies.rdf import OTHER_PREFIXES, PREFIXES, uri

LOCAL_NAME = re.compile(r"[^\W\d][\w.-]*$")
QUOTED = r"""(?:"[^"]*"|'[^']*')"""


def edit_xml(text: str, patch: Patch) -> str:
    editor = _Editor(XmlDocument(text), patch)
    while splices := list(editor.unnesting()):
        editor = _Editor(XmlDocument(spliced(editor.text, splices)), patch)
    return spliced(editor.text, editor.splices())


class _Layout:
    """Writes elements as the file does. `within` is the element that they will be in."""

    def __init__(self, document: XmlDocument, patch: Patch) -> None:
        self._text = text = document.text
        self._root = root = document.root
        self._patch = patch
        self._spellings = tag_spellings(text, "rdf-xml")
        self._entities = {
            name: value for name, value in document.entities.items() if f'="&{name};' in text
        }
        self._has_fragments = 2 * text.count('resource="#') > text.count('resource="')
        self._new_namespaces: dict[str, str] = {}
        self.node_gap = commonest((gap_before(text, each.start) for each in root.children), "\n")
        gaps = (gap_before(text, each.start) for node in root.children for each in node.children)
        self.step = commonest(gaps, f"{self.node_gap}  ").removeprefix(self.node_gap)
        typed = sum(each.uri != DESCRIPTION for each in root.children)
        self._has_typed_nodes = 2 * typed >= len(root.children)
        strings = [
            "datatype" in place.element.syntax
            for place in document.places
            if isinstance(place.triple.object, Literal) and place.triple.object[1:] == ("", "")
        ]
        self._has_typed_strings = commonest(strings, False)

    def node(self, triples: Sequence[Triple], within: Element, gap: str) -> str:
        subject, predicate, type = triples[0]
        name = self.name(DESCRIPTION, within)
        if predicate == TYPE and self._has_typed_nodes and LOCAL_NAME.search(str(type)):
            name, triples = self.name(str(type), within), triples[1:]
        about = "" if is_blank(subject) else self.reference("about", subject, within)
        inner = [self.property(triple, within, gap + self.step) for triple in triples]
        return self._element(name, about, inner, gap)

    def property(self, triple: Triple, within: Element, gap: str) -> str:
        name, object = self.name(triple.predicate, within), triple.object
        if isinstance(object, Literal):
            return f"<{name}{self._form(object, within)}>{escape(object.text)}</{name}>"
        if not is_blank(object):
            return f"<{name}{self.reference('resource', object, within)}/>"
        items = self._patch.items(object)
        inner = [self.item(each, within, gap + self.step) for each in items or [object]]
        parse_type = f' {self._attribute("parseType", within)}="Collection"' if items else ""
        return self._element(name, parse_type, inner, gap)

    def item(self, node: Node, within: Element, gap: str) -> str:
        if triples := self._patch.nested.get(node):
            return self.node(triples, within, gap)
        about = "" if is_blank(node) else self.reference("about", str(node), within)
        return f"<{self.name(DESCRIPTION, within)}{about}/>"

    def reference(self, attribute: str, target: str, within: Element) -> str:
        value = escape(relative(target), {'"': "&quot;"})
        entities = [
            name for name, start in self._entities.items() if start and value.startswith(start)
        ]
        if entities:
            name = max(entities, key=lambda name: len(self._entities[name]))
            value = f"&{name};{value.removeprefix(self._entities[name])}"
        elif self._has_fragments and value.startswith(within.resolved("#")):
            value = value[value.index("#") :]
        return f' {self._attribute(attribute, within)}="{value}"'

    def name(self, term: str, within: Element, needs_prefix: bool = False) -> str:
        """A term whose namespace has no prefix yet gets one, which `declarations` adds."""
        for prefix, namespace in (within.namespaces | self._new_namespaces).items():
            local = term.removeprefix(namespace)
            if local != term and LOCAL_NAME.match(local) and (prefix or not needs_prefix):
                return f"{prefix}:{local}" if prefix else local
        namespace = LOCAL_NAME.sub("", term)
        usual = [name for name, each in (PREFIXES | OTHER_PREFIXES).items() if each == namespace]
        numbered = (f"ns{number}" for number in count(1))
        prefix = next(each for each in chain(usual, numbered) if self._is_free(each))
        self._new_namespaces[prefix] = namespace
        return f"{prefix}:{term.removeprefix(namespace)}"

    def declarations(self) -> Iterator[Splice]:
        """They go before the root's last one, which leaves the line that ends the tag as it is."""
        offset = self._text.rindex("xmlns", self._root.start, self._root.inside)
        for prefix, namespace in self._new_namespaces.items():
            gap = gap_before(self._text, offset)
            yield Splice(offset, offset, f"xmlns:{prefix}={quoteattr(namespace)}{gap}")

    def _is_free(self, prefix: str) -> bool:
        return prefix not in self._new_namespaces and f"xmlns:{prefix}=" not in self._text

    def _attribute(self, name: str, within: Element) -> str:
        return self.name(uri(f"rdf:{name}"), within, needs_prefix=True)

    def _form(self, literal: Literal, within: Element) -> str:
        _, language, datatype = literal
        if datatype or (self._has_typed_strings and not language):
            return self.reference("datatype", datatype or STRING, within)
        if language == within.language:
            return ""
        return f' xml:lang="{self._spellings.get(language, language)}"'

    def _element(self, name: str, attributes: str, children: list[str], gap: str) -> str:
        if not children:
            return f"<{name}{attributes}/>"
        content = "".join(gap + self.step + child for child in children)
        return f"<{name}{attributes}>{content}{gap}</{name}>"


class _Editor:
    def __init__(self, document: XmlDocument, patch: Patch) -> None:
        self.text = document.text
        self._document = document
        self._layout = _Layout(document, patch)
        self._removed = set(map(comparable, patch.removed))
        self._replaced = {comparable(old): new for old, new in patch.replaced.items()}
        self._added = defaultdict(list, {s: list(triples) for s, triples in patch.added.items()})
        self._names: dict[Element, str] = {}
        """The new names of elements that no longer give their subject's type."""
        self._places: dict[Element, list[Place]] = defaultdict(list)
        self._changed = []
        for place in document.places:
            triple = comparable(place.triple)
            self._places[place.parent].append(place._replace(triple=triple))
            if triple in self._removed or triple in self._replaced:
                self._changed.append(place._replace(triple=triple))

    def unnesting(self) -> Iterator[Splice]:
        """Move the descriptions that are inside changed statements to the top level."""
        text, root = self.text, self._document.root
        done = 0
        for place in sorted(self._changed, key=lambda place: place.element.start):
            node = _inner_node(place)
            if node is None or node.start < done or not self._places.get(node):
                continue
            gap, done = self._layout.node_gap, node.end
            yield Splice(node.start, node.end, self._layout.item(place.triple.object, root, gap))
            description = text[node.start : node.end]
            if "\n" in (old_gap := gap_before(text, node.start)):
                description = re.sub(rf"(?<=>){old_gap}(?=\s*<)", gap, description)
            offset = next(each.end for each in root.children if each.end > node.end)
            yield Splice(offset, offset, gap + description)

    def splices(self) -> list[Splice]:
        splices = [splice for place in self._changed for splice in self._change(place)]
        elements = defaultdict(list)
        for element, subject in self._document.subjects.items():
            elements[subject].append(element)
        sections = Sections(self.text, self._document.sections(), self._document.triples)
        for subject, triples in self._added.items():
            if described := [each for each in elements[subject] if self._places.get(each)]:
                splices += self._extend(max(described, key=lambda e: len(e.children)), triples)
            else:
                node = self._layout.node(triples, self._document.root, self._layout.node_gap)
                splices.append(sections.insertion(triples, node))
        emptied = filter(self._is_emptied, self._document.root.children)
        splices += [cut_section(self.text, each.start, each.end) for each in emptied]
        return [*splices, *self._layout.declarations()]

    def _is_emptied(self, element: Element) -> bool:
        places = self._places.get(element)
        if not places or self._document.subjects[element] in self._added:
            return False
        return all(place.triple in self._removed for place in places)

    def _change(self, place: Place) -> Iterator[Splice]:
        triple, parent, element, part = place
        new = self._replaced.get(triple)
        gap = gap_before(self.text, element.start)
        if part not in ("", ITEM):
            yield from self._rename(element) if part == NAME else self._cut_attribute(element, part)
            if new is not None:
                self._added[triple.subject].append(triple._replace(object=new))
        elif new is None:
            yield Splice(element.start, element.end)
        elif part == ITEM:
            yield Splice(element.start, element.end, self._layout.item(new, parent, gap))
        else:
            text = self._layout.property(triple._replace(object=new), parent, gap)
            yield Splice(element.start, element.end, text)

    def _rename(self, element: Element) -> Iterator[Splice]:
        name = self._names[element] = self._layout.name(DESCRIPTION, element)
        yield Splice(element.start + 1, element.start + 1 + len(element.name), name)
        if not element.is_empty_tag:
            yield Splice(element.outside, element.end, f"</{name}>")

    def _cut_attribute(self, element: Element, name: str) -> Iterator[Splice]:
        attribute = re.compile(rf"\s+([^\s=]+)\s*=\s*{QUOTED}")
        for found in attribute.finditer(self.text, element.start, element.inside):
            if found[1] == name:
                yield Splice(*found.span(), "")

    def _extend(self, element: Element, triples: list[Triple]) -> Iterator[Splice]:
        """A property follows the last of its kind, or else the last of all."""
        layout = self._layout
        last = {child.uri: child for child in element.children}
        for triple in (
            sorted(triples, key=lambda triple: triple.predicate not in last) if last else ()
        ):
            before = last.get(triple.predicate, element.children[-1])
            gap, offset = gap_before(self.text, before.start), line_end(self.text, before.end)
            yield Splice(offset, offset, gap + layout.property(triple, element, gap))
        if not last:
            yield self._first_properties(element, triples)

    def _first_properties(self, element: Element, triples: list[Triple]) -> Splice:
        outer_gap = gap_before(self.text, element.start)
        gap = outer_gap + self._layout.step
        content = "".join(gap + self._layout.property(each, element, gap) for each in triples)
        if not element.is_empty_tag:
            return Splice(element.inside, element.inside, content)
        name = self._names.get(element, element.name)
        return Splice(element.end - len("/>"), element.end, f">{content}{outer_gap}</{name}>")


def _inner_node(place: Place) -> Element | None:
    """The element inside a statement that describes its object, if that has a URI."""
    object, element = place.triple.object, place.element
    if isinstance(object, Literal) or is_blank(object):
        return None
    if place.part == ITEM:
        return element
    return element.children[0] if element.children and not place.part else None
