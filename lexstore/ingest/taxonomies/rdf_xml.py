"""The XML of an RDF/XML file, as Expat reads it.

pyoxigraph's own reader of XML gives no line numbers, accepts a truncated file, knows only the
simplest entity declarations, and expands entities without limit.
"""

import io
import re
from contextlib import suppress
from typing import Any, NoReturn
from xml.parsers import expat
from xml.sax.saxutils import XMLGenerator

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
OWL_XML_ROOT = "http://www.w3.org/2002/07/owl#Ontology"
# As Protégé writes it. Rewriting takes as long as parsing, and such a file does not need it.
SIMPLE_DTD = re.compile(r'<!DOCTYPE [\w:]+ \[(\s*<!ENTITY \w+ "[^"&<>]*" ?>)*\s*\]>')
DECLARATION = re.compile(r"\A(\s*)<\?xml\s[^>]*\?>")


def xml_format(start: str) -> str | None:
    """It is rdf-xml if the text opens as XML whose root declares RDF's namespace, or owl-xml."""
    namespaces: list[str] = []
    roots: list[str] = []

    def stop_at_root(name: str, _: object) -> NoReturn:
        roots.append(name)
        raise StopIteration

    parser = expat.ParserCreate(namespace_separator="")
    parser.StartNamespaceDeclHandler = lambda _, uri: namespaces.append(uri)
    parser.StartElementHandler = stop_at_root
    with suppress(StopIteration, expat.ExpatError):
        parser.Parse(_undeclared(start), True)
    if roots == [OWL_XML_ROOT]:
        return "owl-xml"
    return "rdf-xml" if RDF in namespaces else None


def plain_xml(text: str) -> str:
    """The same document, with no DTD that pyoxigraph would misread. Bad XML raises SyntaxError."""
    text = _undeclared(text)
    parser, rewritten = expat.ParserCreate(), io.StringIO()

    def start_rewriting(*_: Any) -> None:
        writer: Any = XMLGenerator(rewritten)
        parser.buffer_text = True
        parser.StartElementHandler = writer.startElement
        parser.EndElementHandler = writer.endElement
        parser.CharacterDataHandler = writer.characters

    def refuse_entity(*_: Any) -> NoReturn:
        raise _fault("an entity is defined outside the file", parser.CurrentLineNumber)

    if not SIMPLE_DTD.search(text):
        parser.StartDoctypeDeclHandler = start_rewriting
    parser.SkippedEntityHandler = parser.ExternalEntityRefHandler = refuse_entity
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        raise _fault(expat.ErrorString(error.code), error.lineno) from None
    return rewritten.getvalue() or text


def _undeclared(text: str) -> str:
    """The text is decoded already, so the encoding that its declaration names no longer applies."""
    return DECLARATION.sub(r"\1", text, count=1)


def _fault(reason: str, line: int) -> SyntaxError:
    return SyntaxError(reason, (None, line, None, None))
