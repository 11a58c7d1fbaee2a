"""RDF statements as plain values, which can be compared, and written in any syntax."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from typing import Any, NamedTuple, TypeAlias

import pyoxigraph as ox

from lexstore.ingest.taxonomies import rdf
from lexstore.ingest.taxonomies.rdf import uri

TYPE = uri("rdf:type")
FIRST, REST, NIL = uri("rdf:first"), uri("rdf:rest"), uri("rdf:nil")
STRING = uri("xsd:string")
XML_LITERAL = uri("rdf:XMLLiteral")
JSON = json.JSONEncoder(ensure_ascii=False)
LANGUAGE_TAGS = {
    "turtle": re.compile(r"""(?<=[^\\]["']@)[A-Za-z][\w-]*"""),
    "rdf-xml": re.compile(r"""(?<=xml:lang=["'])[\w-]+"""),
    "json-ld": re.compile(r"""(?<="@language":")[\w-]+|(?<="@language": ")[\w-]+"""),
}


class Literal(NamedTuple):
    """The language is in lower case. A string has no datatype."""

    text: str
    language: str = ""
    datatype: str = ""


Node: TypeAlias = str | Literal
"""A URI, the name of a blank node, or a literal."""


class Triple(NamedTuple):
    subject: str
    predicate: str
    object: Node


def is_blank(node: Node) -> bool:
    return isinstance(node, str) and rdf.is_blank(node)


def triple_of(quad: Any) -> Triple:
    return Triple(quad.subject.value, quad.predicate.value, _node_of(quad.object))


def _node_of(term: Any) -> Node:
    if type(term) is ox.Triple:
        return f"<<( {term} )>>"
    if type(term) is not ox.Literal:
        return str(term.value)
    if language := term.language:
        direction = f"--{term.direction}" if term.direction else ""
        return Literal(term.value, language.lower() + direction)
    datatype = term.datatype.value
    return Literal(term.value, "", "" if datatype == STRING else datatype)


def comparable(triple: Triple) -> Triple:
    """A parser rewrites the markup of an XML literal, with every namespace that is in scope."""
    if isinstance(triple.object, Literal) and triple.object.datatype == XML_LITERAL:
        text = rdf.plain_text(triple.object.text, XML_LITERAL)
        return triple._replace(object=Literal(text, "", XML_LITERAL))
    return triple


def stable_names(triples: Iterable[Triple]) -> dict[str, str]:
    """A name for each blank node that depends only on the statements around it.

    Each parser invents its own names, so these are needed to tell that two have read the same.
    """
    surroundings: dict[str, list[tuple[str, str, Node]]] = defaultdict(list)
    for subject, predicate, object in map(comparable, triples):
        if is_blank(subject):
            surroundings[subject].append(("has", predicate, object))
        if isinstance(object, str) and is_blank(object):
            surroundings[object].append(("of", predicate, subject))
    names: dict[Any, str] = dict.fromkeys(surroundings, "")
    # Each round takes in the nodes that are one step further away, until that tells no more apart.
    while True:
        refined = {}
        for node, around in surroundings.items():
            seen = frozenset((way, link, names.get(other, other)) for way, link, other in around)
            refined[node] = f"b{hash((names[node], seen))}"
        if len(set(refined.values())) == len(set(names.values())):
            return refined
        names = refined


def renamed(triples: Iterable[Triple], names: Mapping[Any, str]) -> list[Triple]:
    return [Triple(names.get(s, s), p, names.get(o, o)) for s, p, o in triples]


def is_same_graph(one: Collection[Triple], other: Collection[Triple]) -> bool:
    def normal_form(triples: Collection[Triple]) -> set[Triple]:
        return set(renamed(map(comparable, triples), stable_names(triples)))

    return normal_form(one) == normal_form(other)


def tag_spellings(text: str, syntax: str) -> dict[str, str]:
    """How a file spells each language tag. pyoxigraph makes en-gb of en-GB."""
    spellings: dict[str, str] = {}
    for tag, _ in Counter(LANGUAGE_TAGS[syntax].findall(text)).most_common():
        spellings.setdefault(tag.lower(), tag)
    return spellings


def quoted(text: str) -> str:
    """JSON's escapes are also Turtle's."""
    return JSON.encode(text)


def serialized(triples: Mapping[Triple, str], syntax: str, prefixes: dict[str, str]) -> str:
    """Each triple comes with the name of its graph, which is empty in all but some JSON-LD."""
    write = cache(_written)
    lines = (f"{write(s)} <{p}> {write(o)} {write(g)} .\n" for (s, p, o), g in triples.items())
    # pyoxigraph's classes refuse the faulty URIs and tags that its parsers, when lenient, accept.
    quads = ox.parse("".join(lines), ox.RdfFormat.N_QUADS, lenient=True)
    text = (ox.serialize(quads, format=rdf.SYNTAXES[syntax], prefixes=prefixes) or b"").decode()
    if syntax != "json-ld":
        return text
    # pyoxigraph writes JSON-LD on one line, which no diff can show.
    document = json.loads(text, object_hook=_with_type_keyword)
    return json.dumps(document, ensure_ascii=False, indent=2) + "\n"


def _with_type_keyword(node: dict[str, Any]) -> dict[str, Any]:
    """Programs that read JSON-LD as plain JSON look for a node's classes under @type."""
    if TYPE in node and all(type.keys() == {"@id"} for type in node[TYPE]):
        node["@type"] = [type["@id"] for type in node.pop(TYPE)]
    return node


def _written(node: Node) -> str:
    if isinstance(node, Literal):
        if node.language:
            return f"{quoted(node.text)}@{node.language}"
        return quoted(node.text) + (f"^^<{node.datatype}>" if node.datatype else "")
    if not node or node.startswith("<<("):
        return node
    return f"_:{node}" if rdf.is_blank(node) else f"<{node}>"
