"""TermBase eXchange: version 3 in both its styles, and the older form whose root is martif."""

from collections import ChainMap
from typing import Any, NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from lexstore.errors import LexstoreError
from lexstore.ingest.taxonomies.concepts import Concept

ROOTS = ("tbx", "martif")
ENTRIES = ("conceptEntry", "termEntry")
LANGUAGES = ("langSec", "langSet")
TERMS = ("termSec", "tig", "ntig")


def read_tbx(name: str, data: bytes) -> list[Concept]:
    return [_concept(entry) for entry in _parse(name, data).iter() if entry.tag in ENTRIES]


def _concept(entry: Element) -> Concept:
    """The preferred English term. Details that it lacks come from its language section or entry."""
    line = int(entry.attrib["line"])
    english = [part for part in entry if part.tag in LANGUAGES and _is_english(part)]
    terms = [_facts(part) for language in english for part in language if part.tag in TERMS]
    terms = sorted((term for term in terms if "term" in term), key=_preference)
    if not terms:
        return Concept(line=line, left_out="with no English term")
    facts = ChainMap(terms[0], *map(_facts, english), _facts(entry), *terms[1:])
    return Concept(
        entry.get("id", ""),
        facts["term"],
        facts.get("definition", ""),
        synonyms=[term["term"] for term in terms[1:] if _preference(term) < 2],
        examples=[facts.get("context") or facts.get("example", "")],
        line=line,
        pos=facts.get("partOfSpeech", ""),
        domain=facts.get("subjectField", ""),
    )


def _is_english(element: Element) -> bool:
    language = element.get("xml:lang") or element.get("lang") or "en"
    return language.lower().replace("_", "-").split("-")[0] in ("en", "eng", "english")


def _preference(term: dict[str, str]) -> int:
    """0 for a preferred term, 2 for one that the termbase says not to use, and else 1."""
    keys = ("administrativeStatus", "normativeAuthorization", "usageStatus", "termStatus")
    status = " ".join(term.get(key, "") for key in keys)
    if any(word in status for word in ("deprecated", "superseded", "obsolete", "notRecommended")):
        return 2
    return 0 if "preferred" in status else 1


def _facts(section: Element) -> dict[str, str]:
    """The first text of each data category in a section, ignoring nested sections."""
    facts: dict[str, str] = {}
    for part in section:
        if part.tag.endswith("Grp"):
            facts = _facts(part) | facts
        elif part.tag not in LANGUAGES + TERMS and _is_english(part):
            category = "term" if part.tag == "term" else part.get("type", part.tag)
            if text := "".join(part.itertext()).strip():
                facts.setdefault(category, text)
    return facts


def _parse(name: str, data: bytes) -> Element:
    """Parse with Expat, which gives line numbers (unlike ElementTree) and opens no other files."""
    parser, builder = expat.ParserCreate(), TreeBuilder()

    def start(tag: str, attributes: dict[str, str]) -> None:
        builder.start(tag.rpartition(":")[2], attributes | {"line": str(parser.CurrentLineNumber)})

    def refuse(reason: str) -> NoReturn:
        raise LexstoreError(f"{name}, line {parser.CurrentLineNumber}: {reason}.")

    def refuse_entity(*_: Any) -> NoReturn:
        refuse("an entity is defined outside the file. Write its text in its place")

    parser.buffer_text = True
    parser.StartElementHandler = start
    parser.EndElementHandler = builder.end
    parser.CharacterDataHandler = builder.data
    parser.SkippedEntityHandler = parser.ExternalEntityRefHandler = refuse_entity
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        refuse(f"not valid XML ({expat.ErrorString(error.code)}). Correct it, or export it again")
    except (LookupError, ValueError):
        refuse("the encoding is not one that lexstore reads. Export the file as UTF-8")
    return builder.close()
