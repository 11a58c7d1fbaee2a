"""TermBase eXchange: version 3 in both its styles, and the older form whose root is martif."""

import re
from collections import ChainMap
from collections.abc import Iterator, Mapping
from typing import Any, NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from lexstore.errors import LexstoreError
from lexstore.ingest.taxonomies.concepts import Concept
from lexstore.ingest.taxonomies.languages import lacks_language, language_name
from lexstore.progress import warn
from lexstore.tabular.language_codes import ENGLISH, main_language, standard_tag
from lexstore.tabular.names import name_key
from lexstore.tabular.values import spellings

ROOTS = ("tbx", "martif")
ENTRIES = ("conceptEntry", "termEntry")
LANGUAGES = ("langSec", "langSet")
TERMS = ("termSec", "tig", "ntig")

# Termbases name their data categories freely. These are the usual names, as `name_key` spells them.
CATEGORIES = spellings(
    {
        "term": "term",
        "definition": "definition",
        "explanation": "explanation description",
        "example": "context contextsentence example examples examplesentence usageexample",
        "pos": "partofspeech pos wordclass",
        "domain": "subjectfield subject domain",
        "status": "administrativestatus normativeauthorization usagestatus termstatus status usage",
    }
)
DO_NOT_USE = re.compile(
    "deprecated|superseded|obsolete|outdated|forbidden|prohibited|banned|rejected|donotuse|"
    "not(recommended|allowed|permitted|admitted)"
)
PREFERRED = re.compile("(?<!non)(?<!not)preferred")

Facts = dict[str, list[str]]


def read_tbx(name: str, data: bytes, language: str) -> list[Concept]:
    entries = [element for element in _parse(name, data).iter() if element.tag in ENTRIES]
    found = {_language_of(part) for entry in entries for part in entry if part.tag in LANGUAGES}
    if found and found.isdisjoint(("", main_language(language))):
        raise lacks_language(name, language, sorted(found))
    concepts = [_concept(entry, language) for entry in entries]
    untranslated = [
        concept
        for concept, entry in zip(concepts, entries, strict=True)
        if concept.label and not concept.definition and _has_definition(entry)
    ]
    if untranslated:
        warn(
            f"{name}: left out definitions that are not in {language_name(language)}: "
            f"{len(untranslated):,}. The first is at line {untranslated[0].line}."
        )
    return concepts


def _concept(entry: Element, language: str) -> Concept:
    """The language's preferred term. Details that it lacks come from its section or its entry."""
    line = int(entry.attrib["line"])
    own = [part for part in entry if part.tag in LANGUAGES and _is_in(part, language)]
    if language != main_language(language):
        own.sort(key=lambda part: standard_tag(part.attrib["xml:lang"]) != language)
    sections = [_facts(part, language) for each in own for part in each if part.tag in TERMS]
    terms = [term for term in sections if "term" in term]
    if not terms:
        return Concept(line=line, left_out=f"with no {language_name(language)} term")
    shared = [_facts(section, language) for section in (*own, entry)]
    usable = [term for term in terms if not _has_status(ChainMap(term, *shared), DO_NOT_USE)]
    if not usable:
        reason = f"whose {language_name(language)} terms are all deprecated"
        return Concept(line=line, left_out=reason)
    headword, *synonyms = sorted(usable, key=lambda term: not _has_status(term, PREFERRED))
    # A deprecated term may carry the concept's definition, but its examples show the wrong word.
    facts = ChainMap(headword, *shared, *synonyms, *terms)
    return Concept(
        entry.get("id", ""),
        _first(facts, "term"),
        _first(facts, "definition") or _first(facts, "explanation"),
        synonyms=[_first(term, "term") for term in synonyms],
        examples=ChainMap(headword, *shared, *synonyms).get("example", []),
        line=line,
        pos=_first(facts, "pos"),
        domain=_first(facts, "domain"),
    )


def _language_of(element: Element) -> str:
    language = main_language(element.attrib["xml:lang"])
    return ENGLISH if language == "english" else language


def _is_in(element: Element, language: str) -> bool:
    return _language_of(element) in ("", main_language(language))


def _has_status(facts: Mapping[str, list[str]], pattern: re.Pattern[str]) -> bool:
    return any(pattern.search(name_key(status)) for status in facts.get("status", []))


def _has_definition(entry: Element) -> bool:
    return any(name_key(part.get("type", part.tag)) == "definition" for part in entry.iter())


def _first(facts: Mapping[str, list[str]], category: str) -> str:
    return facts.get(category, [""])[0]


def _facts(section: Element, language: str) -> Facts:
    """The language's texts of each data category in a section, ignoring nested sections."""
    facts: Facts = {}
    for part in _fields(section):
        name = "term" if part.tag == "term" else name_key(part.get("type", part.tag))
        text = "".join(part.itertext()).strip()
        if name in ("forbidden", "preferred") and text.lower() in ("true", "yes", "1"):
            name, text = "status", name
        if text and name in CATEGORIES and _is_in(part, language):
            facts.setdefault(CATEGORIES[name], []).append(text)
    return facts


def _fields(section: Element) -> Iterator[Element]:
    for part in section:
        if part.tag.endswith("Grp"):
            yield from _fields(part)
        elif part.tag not in LANGUAGES + TERMS:
            yield part


def _parse(name: str, data: bytes) -> Element:
    """Parse with Expat, which gives line numbers (unlike ElementTree) and opens no other files.

    Each element gets its `line`, and the `xml:lang` that it states or inherits.
    """
    parser, builder = expat.ParserCreate(), TreeBuilder()
    open_languages = [""]

    def start(tag: str, attributes: dict[str, str]) -> None:
        language = attributes.get("xml:lang", attributes.get("lang", open_languages[-1]))
        open_languages.append(language)
        known = {"line": str(parser.CurrentLineNumber), "xml:lang": language}
        builder.start(tag.rpartition(":")[2], attributes | known)

    def end(tag: str) -> None:
        open_languages.pop()
        builder.end(tag)

    def refuse(reason: str) -> NoReturn:
        raise LexstoreError(f"{name}, line {parser.CurrentLineNumber}: {reason}.")

    def refuse_entity(*_: Any) -> NoReturn:
        refuse("an entity is defined outside the file. Write its text in its place")

    parser.buffer_text = True
    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = builder.data
    parser.SkippedEntityHandler = parser.ExternalEntityRefHandler = refuse_entity
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        refuse(f"not valid XML ({expat.ErrorString(error.code)}). Correct it, or export it again")
    except (LookupError, ValueError):
        refuse("the encoding is not one that lexstore reads. Export the file as UTF-8")
    return builder.close()
