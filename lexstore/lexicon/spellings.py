"""The snapshot's index of spellings: the macros spelled_stems and stem_senses."""

from duckdb import DuckDBPyConnection

from lexstore.db.connect import first_row
from lexstore.lexicon.snapshot import SEPARATOR, Index, Row, columns_of

# The ingest keeps the macros' rows, but accepted senses are not among them.
KEPT = "from ingested_{}"
COMPUTED = "from {}('sense_spellings')"
MATCHES = {False: "exact", True: "inflected"}


class Spellings:
    def __init__(self, connection: DuckDBPyConnection) -> None:
        has_accepted = first_row(connection, "from senses where origin = 'accepted' limit 1")
        query = COMPUTED if has_accepted else KEPT
        (senses,) = columns_of(connection, query.format("stem_senses"))
        self._senses = tuple(senses.tolist())
        typed, *numbers = columns_of(connection, query.format("spelled_stems"))
        self._index = Index(typed)
        self._starts, self._stops, self._are_inflected = (column.data for column in numbers)

    def matches(self, word: str) -> list[Row]:
        """Texts: synset_id, lemma, pos, sense_number, tag_count, match. One row for a synset."""
        spelling = typed = word.lower()
        is_lower = word == typed
        if not word.isalpha():
            typed = typed.replace("_", " ")
            spelling = " ".join(typed.replace("-", " ").split())
        first, last = self._index.span(spelling)
        if first == last:
            return []
        rows = [
            (*sense.split(SEPARATOR), MATCHES[self._are_inflected[stem]])
            for stem in range(first, last)
            for sense in self._senses[self._starts[stem] : self._stops[stem]]
        ]
        return rows if len(rows) < 2 else _best_first(rows, typed, is_lower)


def _best_first(rows: list[Row], typed: str, is_lower: bool) -> list[Row]:
    def misfit(row: Row) -> tuple[bool, bool, bool]:
        """What the macro's order takes from the capitals and hyphens that were typed."""
        base = row[1].lower()
        return is_lower and row[1] != base, row[5] != "exact", base != typed

    best: dict[str, Row] = {}
    for row in sorted(rows, key=misfit):
        best.setdefault(row[0], row)
    return list(best.values())
