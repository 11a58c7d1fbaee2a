"""Ids for new synsets: serial numbers in a wordnet, and ids in its own style in a taxonomy."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from itertools import count
from statistics import mode
from typing import NamedTuple
from urllib.parse import quote

from duckdb import DuckDBPyConnection

from lexstore.db.queries import Queries
from lexstore.review.columns import NUMBER
from lexstore.review.rows import Row, RowError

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
# The ids that a new synset must not get. They include those of undone synsets, because a saved run
# may still refer to one.
USED = f"""
    {RESERVED} union select id from synsets union select synset_id from acceptance_entries
    union select synset_id from placements where synset_id is not null
"""


class Pattern(NamedTuple):
    """The pattern of a taxonomy's ids. If they end in numbers, `stem` is the text before those."""

    namespace: str
    stem: str | None = None
    width: int = 0
    last: int = 0

    @classmethod
    def of(cls, ids: Iterable[str]) -> "Pattern":
        parts = [found.groups() for found in map(ID_PARTS.fullmatch, ids) if found]
        namespace = mode(space for space, _, _ in parts)
        names = [(stem, digits) for space, stem, digits in parts if space == namespace]
        stem = mode(stem for stem, _ in names)
        numbers = [digits for own_stem, digits in names if own_stem == stem and digits]
        if 2 * len(numbers) <= len(names):
            return cls(namespace)
        if not any(digits.startswith("0") for digits in numbers):
            return cls(namespace, stem, last=max(map(int, numbers)))
        width, block = mode((len(digits), int(digits) // RANGE) for digits in numbers)
        last = max(number for number in map(int, numbers) if number // RANGE == block)
        return cls(namespace, stem, width, last)


class SynsetIds:
    """Gives out ids for one review, in which the user has written `own_ids`."""

    def __init__(self, connection: DuckDBPyConnection, own_ids: Collection[str]) -> None:
        self._queries = Queries(connection)
        (self._format,) = self._queries.column("select max(taxonomy_format) from wordnet")
        self._steps = count(1)
        self._written = {*own_ids, *filter(None, map(self._in_tree, own_ids))}
        asked = {"word": list(self._written)}
        held = self._queries.rows(HOLDERS, asked=asked) if own_ids else []
        self._holders = {id: (synset_id, name) for id, synset_id, name in held}

    def choose(self, row: Row) -> str:
        """The id of an attached sense's synset."""
        if self._format is None:
            return f"{row.serial}-{row.pos}"
        if row.own_id and (id := self._in_tree(row.own_id)):
            return id
        # In a tree whose ids are its labels, the id changes with the label.
        if row.before and (id := row.own_synset_id) and (id != row.before.term or id == row.term):
            return id
        minted = next(id for id in self._candidates(row.term) if id.lower() not in self._used)
        self._used.add(minted.lower())
        return minted

    def claim(self, row: Row) -> None:
        """Reserve the id that the user gave this row, or raise if another synset has that id."""
        if row.own_id is None or (row.before and row.before.own_id == row.own_id):
            return
        for id in {row.own_id, self._in_tree(row.own_id) or row.own_id}:
            synset_id, name = self._holders.get(id, (None, None))
            is_shared = row.operation == "merge" and synset_id == row.synset_id
            if name and not is_shared and synset_id != (row.before and row.before.synset_id):
                raise RowError(
                    f"the id {id} is taken by {name}. Give {row.term} another id, or none."
                )
            self._holders[id] = row.synset_id, row.term

    def _in_tree(self, own_id: str) -> str | None:
        """A user's id as a synset id of this taxonomy, or None if it cannot be one.

        A plain number is usable only if the taxonomy's own ids are numeric, and never in OBO.
        """
        if self._format is None:
            return None
        if NUMBER.fullmatch(own_id) and (self._pattern.stem != "" or self._format == "obo"):
            return None
        if self._format in ("table", "obo"):
            return own_id
        namespace = "" if HAS_NAMESPACE.fullmatch(own_id) else self._pattern.namespace
        return namespace + re.sub(r'[\s<>"{}|\\^`]', lambda found: quote(found[0]), own_id)

    def _candidates(self, term: str) -> Iterator[str]:
        namespace, stem, width, last = self._pattern
        if stem is not None:
            return (f"{namespace}{stem}{last + step:0{width}}" for step in self._steps)
        name = re.sub(r"\W+", "_", term) if namespace or self._format != "table" else term
        return (f"{namespace}{name}{f'_{n}' if n > 1 else ''}" for n in count(1))

    @cached_property
    def _pattern(self) -> Pattern:
        query = "select id from synsets where origin <> 'accepted' order by id"
        return Pattern.of(self._queries.column(query))

    @cached_property
    def _used(self) -> set[str]:
        return {id.lower() for id in (*self._queries.column(USED), *self._written)}
