"""The snapshot's index of every spelling that finds a sense."""

from itertools import count

from duckdb import DuckDBPyConnection

from lexstore.db.connect import first_row
from lexstore.lexicon.snapshot import SEPARATOR, Row, numpy_columns

# The order must match the row numbers (`start`, `stop`) that the macro spelled_stems gives.
SENSES = """
    select concat_ws(chr(31), synset_id, lemma, pos, sense_number, tag_count) from sense_spellings
    order by spelling, is_irregular, pos, lower(lemma), sense_number, position
"""
MATCHES = {False: "exact", True: "inflected"}


class Spellings:
    def __init__(self, connection: DuckDBPyConnection) -> None:
        self._senses = tuple(*numpy_columns(connection, SENSES))
        # The macro's result is stored at ingest, but that table lacks any accepted senses.
        has_accepted = first_row(connection, "from senses where origin = 'accepted' limit 1")
        stems = "spelled_stems('sense_spellings')" if has_accepted else "ingested_spelled_stems"
        self._typed, *numbers = numpy_columns(connection, f"from {stems}")
        self._starts, self._stops, self._are_inflected = (column.data for column in numbers)
        self._last_rows = dict(zip(self._typed.tolist(), count()))

    def matches(self, word: str) -> list[Row]:
        """A row of strings per synset: synset_id, lemma, pos, sense_number, tag_count, match."""
        spelling = typed = word.lower()
        is_lower = word == typed
        if not word.isalpha():
            typed = typed.replace("_", " ")
            spelling = " ".join(typed.replace("-", " ").split())
        first = last = self._last_rows.get(spelling, -1)
        if last < 0:
            return []
        # A spelling's rows are adjacent, and few have more than one.
        while first and self._typed[first - 1] == spelling:
            first -= 1
        rows = [
            (*sense.split(SEPARATOR), MATCHES[self._are_inflected[stem]])
            for stem in range(first, last + 1)
            for sense in self._senses[self._starts[stem] : self._stops[stem]]
        ]
        return rows if len(rows) < 2 else _best_first(rows, typed, is_lower)


def _best_first(rows: list[Row], typed: str, is_lower: bool) -> list[Row]:
    def misfit(row: Row) -> tuple[bool, bool, bool]:
        """The part of spelling_matches' order that depends on the typed case and hyphens."""
        base = row[1].lower()
        return is_lower and row[1] != base, row[5] != "exact", base != typed

    best: dict[str, Row] = {}
    for row in sorted(rows, key=misfit):
        best.setdefault(row[0], row)
    return list(best.values())
