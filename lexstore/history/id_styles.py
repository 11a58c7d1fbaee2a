"""What a taxonomy's ids look like, in the whole tree and under one parent."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from statistics import mode
from typing import NamedTuple, Self

from duckdb import DuckDBPyConnection

from lexstore.db.connect import literal
from lexstore.db.queries import Queries
from lexstore.errors import LexstoreError
from lexstore.ingest.taxonomies.rdf import OWL_FORMAT

# All OBO ontologies share one folder of URIs, so there the prefix is part of the namespace.
ID_PARTS = re.compile(r"(.*/obo/[A-Za-z]+_(?=\d+$)|.*[/#:]|)(.*?)([0-9]{0,18})", re.DOTALL)
UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$", re.IGNORECASE)
# OBO ontologies pad their numbers with zeros, and give them out in blocks of about this size.
BLOCK = 10_000
# A style shows in far fewer ids than a large thesaurus has.
SAMPLE = """
    select id, scheme, parents[1] from release_concepts
    where not is_obsolete
    order by md5(id)
    limit 1000
"""
NUMBERS = r"""
    select regexp_extract(id, '\d{{1,18}}$')::bigint as number from release_concepts
    where not is_obsolete and regexp_full_match(id, {})
"""
# An accepted concept has no scheme of its own, so it goes by that of the nearest ancestor.
SCHEME = """
    select scheme from release_concepts
    left join (from hypernym_closure where synset_id = {0}) on ancestor_id = id
    where scheme <> '' and (id = {0} or distance is not null)
    order by distance nulls first, id
    limit 1
"""


class IdParts(NamedTuple):
    """http://example.org/format_0042 has the stem format_ and the digits 0042."""

    namespace: str
    stem: str
    digits: str

    @classmethod
    def of(cls, id: str) -> Self:
        found = ID_PARTS.fullmatch(id)
        assert found, "The pattern matches any text."
        return cls(*found.groups())


@dataclass(frozen=True)
class IdStyle:
    """Ids are UUIDs, or a stem and a number, or else are made from the label."""

    namespace: str
    stem: str | None = None
    width: int = 0
    is_uuid: bool = False
    is_camel_case: bool = False

    def numbered(self, number: int) -> str:
        return f"{self.namespace}{self.stem}{number:0{self.width}}"

    def expanded(self, id: str) -> str | None:
        """The whole id for ENVO:0001 or ENVO_0001, if the namespace ends in /ENVO_."""
        found = re.fullmatch(r"([A-Za-z]+)[:_](\d+)", id)
        if found and self.namespace.endswith(f"/{found[1]}_"):
            return self.namespace + found[2]
        return None

    def named(self, label: str) -> str:
        words = re.findall(r"[^\W_]+", label) or ["concept"]
        if self.is_camel_case:
            return "".join(word[0].upper() + word[1:] for word in words)
        return "_".join(words)


@dataclass(frozen=True)
class IdRange:
    """The ids that one editor may give out. `first` may be a whole id, or just its number."""

    first: IdParts
    numbers: range

    @classmethod
    def parse(cls, text: str) -> Self:
        first, _, last = (IdParts.of(part.strip()) for part in text.partition(".."))
        is_same_prefix = last[:2] in (first[:2], ("", ""))
        if not (first.digits and last.digits and is_same_prefix) or (
            int(first.digits) > int(last.digits)
        ):
            raise LexstoreError(
                f"{text!r} is not a range of ids. Give the first and the last, as in "
                "`id_range=ENVO:03500000..ENVO:03599999`, or just their numbers."
            )
        return cls(first, range(int(first.digits), int(last.digits) + 1))

    def applied_to(self, style: IdStyle) -> IdStyle:
        namespace, stem, digits = self.first
        width = len(digits) if digits.startswith("0") else style.width
        if not namespace and not stem:
            return IdStyle(style.namespace, style.stem or "", width)
        if style.namespace.endswith(f"/{namespace.removesuffix(':')}_"):
            namespace = style.namespace
        elif not namespace and style.namespace.endswith(f"/{stem}"):
            stem = ""
        return IdStyle(namespace or style.namespace, stem, width)


class TreeIds:
    def __init__(self, connection: DuckDBPyConnection, format: str) -> None:
        self._queries = Queries(connection)
        self._format = format
        self._by_namespace: dict[str, list[IdParts]] = defaultdict(list)
        self._by_scheme: dict[str, Counter[str]] = defaultdict(Counter)
        self._by_parent: dict[str, list[IdParts]] = defaultdict(list)
        for id, scheme, parent_id in self._queries.rows(SAMPLE):
            parts = IdParts.of(id)
            self._by_namespace[parts.namespace].append(parts)
            self._by_scheme[scheme][parts.namespace] += 1
            self._by_parent[parent_id].append(parts)
        self._styles = {space: _style_of(ids) for space, ids in self._by_namespace.items()}
        self._count_by_stem = {s for s, ids in self._by_namespace.items() if _repeat_numbers(ids)}
        self._own_namespace = self._find_own_namespace()
        self._styles_under: dict[str | None, IdStyle] = {}

    def style_under(self, parent_id: str | None) -> IdStyle:
        """The style for a new child of this parent or, with None, that of the whole tree."""
        if parent_id is None:
            return self._styles[self._own_namespace]
        if parent_id not in self._styles_under:
            style = self._styles[self._namespace_under(parent_id)]
            self._styles_under[parent_id] = self._with_stem_of_branch(style, parent_id)
        return self._styles_under[parent_id]

    def counter_of(self, style: IdStyle) -> IdStyle:
        """Equal for styles that draw on one run of numbers, as EDAM's data_ and format_ do."""
        return style if style.namespace in self._count_by_stem else replace(style, stem=None)

    def numbers_in_use(self, style: IdStyle) -> list[int]:
        is_shared = self.counter_of(style).stem is None
        stem = r"[^/#:\d]*" if is_shared else re.escape(style.stem or "")
        digits = rf"\d{{{style.width}}}" if style.width else r"\d+"
        pattern = literal(re.escape(style.namespace) + stem + digits)
        return self._queries.column(NUMBERS.format(pattern))

    def last_number(self, style: IdStyle, within: range | None = None) -> int:
        """The highest in use. Padded numbers go on in the block that has the most of them."""
        numbers = self.numbers_in_use(style)
        if within is None and style.width and numbers:
            start = mode(number // BLOCK for number in sorted(numbers)) * BLOCK
            within = range(start, start + BLOCK)
        return max((number for number in numbers if within is None or number in within), default=0)

    def _find_own_namespace(self) -> str:
        """The one that the ontology is named after, as imported terms may outnumber its own."""
        if self._format.startswith(OWL_FORMAT):
            return max(self._by_namespace, key=self._likeness_to_ontology)
        (name,) = self._queries.column("select name from wordnet")
        named = [space for space in self._by_namespace if space.lower() == f"{name.lower()}:"]
        return max(named or self._by_namespace, key=lambda space: len(self._by_namespace[space]))

    def _likeness_to_ontology(self, namespace: str) -> tuple[int, bool, int]:
        """Best is a namespace that is made of words of the ontology's URI, then one on its host."""
        ontology = max(self._by_scheme)
        words = _words_of_uri(namespace)
        shared = len(words) if words <= _words_of_uri(ontology) else 0
        is_same_host = namespace.split("/")[2:3] == ontology.split("/")[2:3]
        return shared, is_same_host, len(self._by_namespace[namespace])

    def _namespace_under(self, parent_id: str) -> str:
        """An ontology's other namespaces are imports, in which only their owners may mint ids."""
        if len(self._by_namespace) == 1 or self._format.startswith(("obo", OWL_FORMAT)):
            return self._own_namespace
        of_parent = IdParts.of(parent_id).namespace
        if self._format == "table":
            is_prefix = self._by_namespace.get(of_parent, [])[1:]
            return of_parent if is_prefix else self._own_namespace
        for scheme in self._queries.column(SCHEME.format(literal(parent_id))):
            if namespaces := self._by_scheme.get(scheme):
                return of_parent if of_parent in namespaces else namespaces.most_common()[0][0]
        return self._own_namespace

    def _with_stem_of_branch(self, style: IdStyle, parent_id: str) -> IdStyle:
        relatives = [*self._by_parent.get(parent_id, []), IdParts.of(parent_id)]
        numbered = [id for id in relatives if id.namespace == style.namespace and id.digits]
        if style.stem is None or not numbered:
            return style
        return replace(style, stem=mode(id.stem for id in numbered))


def _style_of(ids: list[IdParts]) -> IdStyle:
    """The style that most of these ids have. They share one namespace."""
    namespace = ids[0].namespace
    if 2 * sum(bool(UUID.search(id.stem + id.digits)) for id in ids) > len(ids):
        return IdStyle(namespace, is_uuid=True)
    numbered = [id for id in ids if id.digits and _is_stem(id.stem)]
    if 2 * len(numbered) > len(ids):
        is_padded = any(id.digits.startswith("0") for id in numbered)
        width = mode(len(id.digits) for id in numbered) if is_padded else 0
        return IdStyle(namespace, mode(id.stem for id in numbered), width)
    joined = sum(bool(re.search("[a-z][A-Z]", id.stem)) for id in ids)
    separated = sum(bool(re.search("[_ -]", id.stem)) for id in ids)
    return IdStyle(namespace, is_camel_case=joined > separated)


def _words_of_uri(uri: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", uri.lower())) - {"http", "https", "www", "owl"}


def _repeat_numbers(ids: list[IdParts]) -> bool:
    """Whether each stem has a run of numbers of its own, as in A1, A2, B1."""
    numbers = [int(id.digits) for id in ids if id.digits]
    return len(set(numbers)) < 0.99 * len(numbers)


def _is_stem(text: str) -> bool:
    """A label that ends in a number, such as Type 2, is not a numbered id."""
    return " " not in text
