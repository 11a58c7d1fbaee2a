"""The ids that users give their rows: which of them identify a sense, and which are taken."""

from collections.abc import Sequence
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from lexstore.db.queries import Queries
from lexstore.history.ids import PLAIN_NUMBER, IdMinter
from lexstore.review.decision import Decision, RowError
from lexstore.review.entries import Entry

HOLDERS = """
    select word, synset_id, name from resolve_ids('asked') join synsets on id = synset_id
    union all
    select word, '', 'an obsolete or other entry' from asked
    where word in (
        select id from obsolete_concepts
        union all select unnest(reserved_ids) from taxonomy_source
    )
"""


class Holder(NamedTuple):
    synset_id: str
    name: str


class OwnIds:
    def __init__(self, connection: DuckDBPyConnection, decisions: Sequence[Decision]) -> None:
        written = {each.keys.own_id for each in decisions if each.keys.own_id}
        self.minter = IdMinter(connection, reserved=written)
        asked = {"word": [spelling for id in written for spelling in self._spellings(id)]}
        held = Queries(connection).rows(HOLDERS, asked=asked) if written else []
        self._holders = {id: Holder(synset_id, name) for id, synset_id, name in held}

    def identifying(self, decision: Decision) -> str | None:
        """The row's id, unless it is a plain number. Lists are numbered 1, 2, 3 again and again."""
        own_id = decision.keys.own_id
        if own_id and PLAIN_NUMBER.fullmatch(own_id) and not self.minter.from_own_id(own_id):
            return None
        return own_id or None

    def holder(self, own_id: str | None) -> Holder | None:
        holders = [self._holders.get(id) for id in self._spellings(own_id)] if own_id else []
        return next(filter(None, holders), None)

    def to_keep(self, decision: Decision, before: Entry | None) -> str | None:
        """The id to keep for the sense. A plain number is kept if nothing else has it."""
        written = decision.keys.own_id
        earlier = before.own_id if before else None
        if written is None:
            return earlier
        if not written or self.identifying(decision):
            return written or None
        return earlier or (None if before or self.holder(written) else written)

    def claim(self, entry: Entry, before: Entry | None) -> None:
        """Reserve the entry's id, or raise if another synset has it."""
        if entry.own_id is None or (before and before.own_id == entry.own_id):
            return
        allowed = {before and before.synset_id, entry.operation == "merge" and entry.synset_id}
        if (holder := self.holder(entry.own_id)) and holder.synset_id not in allowed:
            raise RowError(
                f"the id {entry.own_id} is taken by {holder.name}. Give {entry.term} another id, "
                "or none."
            )
        for spelling in self._spellings(entry.own_id):
            self._holders[spelling] = Holder(entry.synset_id, entry.term)

    def _spellings(self, own_id: str) -> list[str]:
        return [self.minter.from_own_id(own_id) or own_id, own_id]
