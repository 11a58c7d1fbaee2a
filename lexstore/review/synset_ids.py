"""The ids of new synsets: ours in a wordnet, and the user's or one like them in a taxonomy."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from itertools import count
from typing import NamedTuple, TypeVar
from urllib.parse import quote

from duckdb import DuckDBPyConnection

from lexstore.db.queries import Queries
from lexstore.review.decisions import NUMBER
from lexstore.review.history import AcceptedSense
from lexstore.review.targets import RowError

Value = TypeVar("Value")

ID_PARTS = re.compile(r"(.*[/#:]|)(.*?)([0-9]{0,18})", re.DOTALL)
HAS_NAMESPACE = re.compile(r"[A-Za-z][\w+.-]*:.+")
# OBO ontologies pad their numbers with zeros, and give them out in ranges of about this size.
RANGE = 10_000
RESERVED = "select unnest(reserved_ids) as id from taxonomy_source"
HOLDERS = f"""
    select word, synset_id, name from resolve_ids('asked') join synsets on id = synset_id
    union all
    select word, '', 'an obsolete or other entry' from asked join ({RESERVED}) on id = word
"""
# A saved run may name a synset that has been undone, and must not come to name another.
USED = f"""
    {RESERVED} union select id from synsets union select synset_id from acceptance_entries
    union select synset_id from placements where synset_id is not null
"""


class Pattern(NamedTuple):
    """What a tree's ids have in common. If they end in numbers, `stem` is what stands before."""

    namespace: str
    stem: str | None = None
    width: int = 0
    last: int = 0

    @classmethod
    def of(cls, ids: Iterable[str]) -> "Pattern":
        parts = [found.groups() for found in map(ID_PARTS.fullmatch, ids) if found]
        namespace = _commonest(space for space, _, _ in parts)
        names = [(stem, digits) for space, stem, digits in parts if space == namespace]
        stem = _commonest(stem for stem, _ in names)
        numbers = [digits for own_stem, digits in names if own_stem == stem and digits]
        if 2 * len(numbers) <= len(names):
            return cls(namespace)
        if not any(digits.startswith("0") for digits in numbers):
            return cls(namespace, stem, last=max(map(int, numbers)))
        width, block = _commonest((len(digits), int(digits) // RANGE) for digits in numbers)
        last = max(number for number in map(int, numbers) if number // RANGE == block)
        return cls(namespace, stem, width, last)


class SynsetIds:
    """Gives out ids for one review, in which the user has written `own_ids`."""

    def __init__(self, connection: DuckDBPyConnection, own_ids: Collection[str]) -> None:
        self._queries = Queries(connection)
        (self._format,) = self._queries.column("select max(taxonomy_format) from wordnet")
        self._written = {*own_ids, *filter(None, map(self._in_tree, own_ids))}
        asked = {"word": list(self._written)}
        held = self._queries.rows(HOLDERS, asked=asked) if own_ids else []
        self._holders = {id: (synset_id, name) for id, synset_id, name in held}

    def choose(
        self, serial: str, term: str, pos: str, own_id: str | None, before: AcceptedSense | None
    ) -> str:
        """The id of an attached sense's synset."""
        if self._format is None:
            return f"{serial}-{pos}"
        if own_id and (id := self._in_tree(own_id)):
            return id
        # In a tree whose ids are its labels, the id changes with the label.
        if before and before.operation == "attach" and before.synset_id != before.term:
            return before.synset_id
        if before and (before.operation, before.term) == ("attach", term):
            return term
        minted = next(id for id in self._candidates(term) if id.lower() not in self._used)
        self._used.add(minted.lower())
        return minted

    def claim(self, sense: AcceptedSense, before: AcceptedSense | None) -> None:
        """Refuse an id of the user's that stands for another synset."""
        if sense.own_id is None or (before and before.own_id == sense.own_id):
            return
        for id in {sense.own_id, self._in_tree(sense.own_id) or sense.own_id}:
            synset_id, name = self._holders.get(id, (None, None))
            is_shared = sense.operation == "merge" and synset_id == sense.synset_id
            if name and not is_shared and synset_id != (before and before.synset_id):
                raise RowError(
                    f"the id {id} is taken by {name}. Give {sense.term} another id, or none."
                )
            self._holders[id] = sense.synset_id, sense.term

    def _in_tree(self, own_id: str) -> str | None:
        """A user's id as a synset's. A mere number is one only in a tree that numbers its own."""
        if self._format is None:
            return None
        if NUMBER.fullmatch(own_id) and (self._pattern.stem != "" or self._format == "obo"):
            return None
        if self._format in ("table", "obo"):
            return own_id
        namespace = "" if HAS_NAMESPACE.fullmatch(own_id) else self._pattern.namespace
        return namespace + re.sub(r'[\s<>"{}|\\^`]', lambda found: quote(found[0]), own_id)

    def _candidates(self, term: str) -> Iterator[str]:
        namespace, stem, width, _ = self._pattern
        if stem is not None:
            return (f"{namespace}{stem}{number:0{width}}" for number in self._numbers)
        name = re.sub(r"\W+", "_", term) if namespace or self._format != "table" else term
        return (f"{namespace}{name}{f'_{n}' if n > 1 else ''}" for n in count(1))

    @cached_property
    def _pattern(self) -> Pattern:
        query = "select id from synsets where origin <> 'accepted' order by id"
        return Pattern.of(self._queries.column(query))

    @cached_property
    def _numbers(self) -> Iterator[int]:
        return count(self._pattern.last + 1)

    @cached_property
    def _used(self) -> set[str]:
        return {id.lower() for id in (*self._queries.column(USED), *self._written)}


def _commonest(values: Iterable[Value]) -> Value:
    return Counter(values).most_common(1)[0][0]
