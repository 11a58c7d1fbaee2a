"""Ids for new concepts, in the style of the hierarchy. No id is ever given to a second concept."""

import hashlib
import math
import re
import uuid
from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import chain, count
from urllib.parse import quote

from duckdb import DuckDBPyConnection

from lexstore.db.queries import Queries
from lexstore.history.change import form_of
from lexstore.history.id_styles import IdRange, IdStyle, TreeIds
from lexstore.ingest.taxonomies.concepts import Concept

# WordNet's own offsets stay below 16,000,000.
NEW_OFFSETS = range(90_000_000, 100_000_000)
HAS_NAMESPACE = re.compile(r"[A-Za-z][\w+.-]*:.+")
PLAIN_NUMBER = re.compile(r"([0-9]{1,18})(_[0-9_]*)?")
"""Matches an id that is just a number. The senses of a numbered entry 7 are 7_1, 7_2 and so on."""

SETTINGS = "select taxonomy_format, id_range from wordnet left join taxonomy_source on true"
# A withdrawn concept keeps its changes in the log, but leaves its id to `retired_ids`.
IDS_IN_USE = """
    select lower(id) from (
        select id from synsets where origin = 'accepted' or starts_with(id, '9')
        union all select id from current_concepts
        union all select unnest(reserved_ids) from taxonomy_source
        union all select synset_id from change_log where status = 'waiting'
    )
"""


class OutOfIdsError(Exception):
    """Every id of the user's range is used."""


class IdMinter:
    """Gives out ids, apart from the `reserved` ones that a user has written."""

    def __init__(self, connection: DuckDBPyConnection, reserved: Collection[str] = ()) -> None:
        self._connection = connection
        self._reserved = reserved
        ((self._format, id_range),) = connection.execute(SETTINGS).fetchall()
        self._range = IdRange.parse(id_range) if id_range else None
        self._numbers: dict[IdStyle, Iterator[int]] = {}

    @property
    def is_taxonomy(self) -> bool:
        return self._format is not None

    def mint(self, concept: Concept) -> str:
        """A free id for a concept that has its label and its parents."""
        for id in self._candidates(concept):
            # An undone concept may have its id back.
            earlier_label = self._retired.get(id.lower(), concept.label)
            if id.lower() not in self._used and earlier_label == concept.label:
                self._used.add(id.lower())
                return id
        raise OutOfIdsError

    def from_own_id(self, own_id: str, parent_id: str | None = None) -> str | None:
        """A user's id as a concept's id, or None if it can only be a second id beside that.

        A plain number is usable only if the taxonomy's own ids are numbers, and never in OBO. A
        number below all of those more likely counts the rows of a list.
        """
        if self._format is None:
            return None
        if (number := PLAIN_NUMBER.fullmatch(own_id)) and int(number[1]) < self._least_plain_id:
            return None
        if self._format in ("table", "obo"):
            return own_id
        if expanded := self._tree.style_under(None).expanded(own_id):
            return expanded
        escaped = re.sub(r'[\s<>"{}|\\^`]', lambda found: quote(found[0]), own_id)
        if HAS_NAMESPACE.fullmatch(own_id):
            return escaped
        return self._tree.style_under(parent_id).namespace + escaped

    @cached_property
    def _least_plain_id(self) -> float:
        style = self._tree.style_under(None)
        if self._format == "obo" or style.stem != "":
            return math.inf
        return min(self._tree.numbers_in_use(style), default=0)

    def _candidates(self, concept: Concept) -> Iterator[str]:
        if self._format is None:
            return _wordnet_ids(concept)
        style = self._tree.style_under(concept.parents[0].id if concept.parents else None)
        if self._range:
            style = self._range.applied_to(style)
        if style.is_uuid:
            return (f"{style.namespace}{uuid.uuid4()}" for _ in count())
        if style.stem is not None:
            return map(style.numbered, self._numbers_of(style))
        name = concept.label if self._format == "table" and not style.namespace else None
        name = name or style.named(concept.label)
        return (style.namespace + name + (f"_{n}" if n > 1 else "") for n in count(1))

    def _numbers_of(self, style: IdStyle) -> Iterator[int]:
        """The numbers to try. Styles that count together share one iterator."""
        counter = self._tree.counter_of(style)
        if counter in self._numbers:
            return self._numbers[counter]
        numbers: Iterator[int]
        if self._range:
            allowed = self._range.numbers
            start = self._tree.last_number(style, allowed) + 1
            numbers = chain(range(max(start, allowed.start), allowed.stop), allowed)
        else:
            numbers = count(self._tree.last_number(style) + 1)
        return self._numbers.setdefault(counter, numbers)

    @cached_property
    def _tree(self) -> TreeIds:
        return TreeIds(self._connection, self._format)

    @cached_property
    def _used(self) -> set[str]:
        written = [self.from_own_id(id) or id for id in self._reserved]
        return {*Queries(self._connection).column(IDS_IN_USE), *map(str.lower, written)}

    @cached_property
    def _retired(self) -> dict[str, str | None]:
        """The label that each retired id had, or None if the id now leads to another concept."""
        query = "select lower(id), if(replaced_by is null, label, null) from retired_ids"
        return dict(self._connection.execute(query).fetchall())


def _wordnet_ids(concept: Concept) -> Iterator[str]:
    """They start from a hash of the text, so that a sense has the same id in any store."""
    text = f"{form_of(concept.label)}\t{concept.definition}"
    start = int.from_bytes(hashlib.sha256(text.encode()).digest()[:8])
    return (f"{NEW_OFFSETS[n % len(NEW_OFFSETS)]}-{concept.pos}" for n in count(start))
