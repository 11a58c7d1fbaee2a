"""Finding the synset that a row of a review names."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from lexstore.db.queries import Queries
from lexstore.lexicon.lookup import foreign_id_reason
from lexstore.tabular.layout import shorten

SENSES_LISTED = 5

CANDIDATES = """
    with loosely_written as (from written anti join synsets on id = word),
    found as (
        select word, id as synset_id, 'id' as match, 0 as rank
        from written join synsets on id = word
        union all
        select word, synset_id, match, rank from lookup_words('loosely_written')
    )
    select word, id, name, replace(pos, 's', 'a'), definition, match
    from found
    join synsets on id = synset_id
    order by word, rank
"""


class RowError(Exception):
    """Why one row cannot be accepted."""


class Candidate(NamedTuple):
    synset_id: str
    name: str
    pos: str
    definition: str
    match: str


class Targets:
    """The synsets that some ids, names and words may stand for."""

    def __init__(self, connection: DuckDBPyConnection, texts: Iterable[str]) -> None:
        rows = Queries(connection).rows(CANDIDATES, written={"word": list(set(texts))})
        self._connection = connection
        self._candidates: dict[str, list[Candidate]] = defaultdict(list)
        for text, *candidate in rows:
            self._candidates[text].append(Candidate(*candidate))

    def by_id(self, text: str) -> Candidate | None:
        return next((found for found in self._candidates[text] if found.match == "id"), None)

    def has_word(self, text: str) -> bool:
        return bool(self._candidates[text])

    def by_word(self, text: str, pos: str | None, own_id: str | None) -> Candidate:
        """The one sense that a word has, besides the row's own. Its first would be a guess."""
        candidates = [found for found in self._candidates[text] if found.synset_id != own_id]
        candidates = candidates or self._candidates[text]
        fitting = [found for found in candidates if pos in (None, found.pos)] or candidates
        fitting = [found for found in fitting if found.match == "exact"] or fitting
        if not fitting:
            raise RowError(
                foreign_id_reason(self._connection, text)
                or f"{shorten(text)} names no synset, no word of the wordnet and no row that is "
                "accepted. Write a synset as `lexstore lookup` shows it, such as dog.n.01."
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
