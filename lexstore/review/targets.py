"""Finding the synset that a row of a review names."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from lexstore.db.queries import Queries
from lexstore.lexicon.lookup import foreign_id_reason
from lexstore.tabular.layout import shorten

SENSES_LISTED = 5

BY_ID_OR_NAME = """
    select word, id, name, replace(pos, 's', 'a'), definition, 'id', origin
    from (
        from written join synsets on id = word
        union
        from written join synsets on name = word
    )
"""
BY_LOOKUP = """
    select word, id, name, replace(synsets.pos, 's', 'a'), definition, match, origin
    from lookup_words('written')
    join synsets on id = synset_id
    order by word, rank
"""


class RowError(Exception):
    """Why one row cannot be accepted."""


class Target(NamedTuple):
    synset_id: str
    name: str
    pos: str
    definition: str
    match: str
    origin: str


class TargetFinder:
    """The synsets that some ids, names and words may stand for."""

    def __init__(self, connection: DuckDBPyConnection, texts: Iterable[str]) -> None:
        self._connection = connection
        written = set(texts)
        rows = Queries(connection).rows(BY_ID_OR_NAME, written={"word": list(written)})
        # Most cells hold an id or a name just as it is stored, and a lookup costs much more.
        if others := written.difference(text for text, *_ in rows):
            rows += Queries(connection).rows(BY_LOOKUP, written={"word": list(others)})
        self._candidates: dict[str, list[Target]] = defaultdict(list)
        for text, *candidate in rows:
            self._candidates[text].append(Target(*candidate))

    def by_id(self, text: str) -> Target | None:
        return next((found for found in self._candidates[text] if found.match == "id"), None)

    def has_word(self, text: str) -> bool:
        return bool(self._candidates[text])

    def domain(self, text: str) -> str | None:
        """The ingested noun synset that a subject field names, if there is just one."""
        ids = {
            found.synset_id
            for found in self._candidates[text]
            if found.pos == "n" and found.origin != "accepted" and found.match in ("id", "exact")
        }
        return ids.pop() if len(ids) == 1 else None

    def by_word(self, text: str, pos: str | None, own_id: str | None) -> Target:
        """The word's only sense, apart from the row's own synset. Several senses are an error."""
        candidates = [found for found in self._candidates[text] if found.synset_id != own_id]
        candidates = candidates or self._candidates[text]
        fitting = [found for found in candidates if pos in (None, found.pos)] or candidates
        fitting = [found for found in fitting if found.match == "exact"] or fitting
        if not fitting:
            raise RowError(
                foreign_id_reason(self._connection, text)
                or f"{shorten(text)} names no synset, no word of the wordnet and no row that is "
                "accepted. Write a synset as `Store.lookup()` shows it, such as dog.n.01."
                + " Put ; between several parents." * ("," in text)
            )
        if len(fitting) > 1:
            senses = [
                f"{c.name} ({shorten(c.definition, 40)[1:-1]})" for c in fitting[:SENSES_LISTED]
            ]
            senses += ["…"] * bool(fitting[SENSES_LISTED:])
            raise RowError(
                f"{shorten(text)} has {len(fitting)} senses. Write one: {', '.join(senses)}."
            )
        return fitting[0]
