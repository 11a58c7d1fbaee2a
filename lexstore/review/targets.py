"""Finding the synsets, or the other rows, that a row of a review is to be placed at."""

from collections import defaultdict
from collections.abc import Sequence

from duckdb import DuckDBPyConnection

from lexstore.db.queries import Queries
from lexstore.lexicon.lookup import foreign_id_reason
from lexstore.review.columns import form_of, parts_of, row_reference
from lexstore.review.forest import Forest
from lexstore.review.rows import Row, RowError, TargetSynset
from lexstore.tabular.layout import shorten

CHOICES_LISTED = 5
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


class TargetFinder:
    """Resolves the target cells of `rows` to synsets, or to the rows being accepted (`taken`)."""

    def __init__(
        self, connection: DuckDBPyConnection, rows: Sequence[Row], taken: Sequence[Row]
    ) -> None:
        self._connection = connection
        self._rows = _rows_by_name(taken)
        cells = {cell for row in rows if not row.found for cell in row.places}
        written = cells.union(*map(parts_of, cells))
        entries = [*rows, *(row.before for row in rows if row.before)]
        written.update(entry.domain for entry in entries if entry.domain)
        self._synsets: dict[str, list[TargetSynset]] = defaultdict(list)
        # Most cells hold an id or a name just as it is stored, and a lookup costs much more.
        for query in BY_ID_OR_NAME, BY_LOOKUP:
            if words := list(written - self._synsets.keys()):
                for text, *synset in Queries(connection).rows(query, written={"word": words}):
                    self._synsets[text].append(TargetSynset(*synset))

    def targets(self, row: Row) -> list[TargetSynset | Row]:
        if not row.places:
            raise RowError(f"{row.term} has no place. Write one in parent or same_as.")
        if row.operation is None:
            raise RowError(f"{row.term} has no operation. Write attach or merge.")
        first, *others = (self._named_in(cell, row) for cell in row.places)
        if any(other != first for other in others):
            raise RowError(f"{' and '.join(row.places)} differ. Clear the wrong one.")
        return first

    def by_id(self, text: str) -> TargetSynset | None:
        return next((synset for synset in self._synsets[text] if synset.match == "id"), None)

    def domain(self, text: str) -> str | None:
        """The ingested noun synset that a subject field names, if there is just one."""
        ids = {
            synset.synset_id
            for synset in self._synsets[text]
            if synset.pos == "n" and synset.origin != "accepted" and synset.match in ("id", "exact")
        }
        return ids.pop() if len(ids) == 1 else None

    def _named_in(self, cell: str, row: Row) -> list[TargetSynset | Row]:
        # A name may itself contain ; or |, so try the whole cell before splitting it into parents.
        is_one = row.operation == "merge" or self._synsets[cell] or form_of(cell) in self._rows
        names = [cell] if is_one else parts_of(cell) or [cell]
        return [self._find(name, row) for name in names]

    def _find(self, text: str, row: Row) -> TargetSynset | Row:
        """Resolve a name: as a synset id, else as another row, else as a word of the wordnet."""
        pos = row.pos or row.guessed_pos
        called = self._rows.get(form_of(text), [])
        others = [other for other in called if other is not row]
        others = [other for other in others if pos in (None, other.pos)] or others
        # In a taxonomy, a label can be a synset's id. But if the user typed the term of another
        # row, that row is meant.
        is_typed_term = row.is_corrected and others and form_of(others[0].term) == form_of(text)
        if not is_typed_term and (synset := self.by_id(text)):
            return synset
        if len(others) > 1:
            choices = [row_reference(other.term, other.sense_id) for other in others]
            raise RowError(f"{len(others)} rows have the term {shorten(text)}. {_ask(choices)}")
        if others or (called and not self._synsets[text]):
            return (others or called)[0]
        if row.source_run and not row.is_corrected and not self._synsets[text]:
            raise RowError(
                f"the answer for {row.term}, {text}, is no longer in the wordnet. Accept that "
                "synset again, or place the term again."
            )
        return self._only_sense(text, pos, row.own_synset_id)

    def _only_sense(self, text: str, pos: str | None, own_synset_id: str | None) -> TargetSynset:
        """The word's one sense among those that fit the row best. Raises if none or several."""
        senses = self._synsets[text]
        senses = [sense for sense in senses if sense.synset_id != own_synset_id] or senses
        senses = [sense for sense in senses if pos in (None, sense.pos)] or senses
        senses = [sense for sense in senses if sense.match == "exact"] or senses
        if not senses:
            raise RowError(
                foreign_id_reason(self._connection, text)
                or f"{shorten(text)} names no synset, no word of the wordnet and no row that is "
                "accepted. Write a synset as `Store.lookup()` shows it, such as dog.n.01."
                + " Put ; between several parents." * ("," in text)
            )
        if len(senses) > 1:
            choices = [f"{sense.name} ({shorten(sense.definition, 40)[1:-1]})" for sense in senses]
            raise RowError(f"{shorten(text)} has {len(senses)} senses. {_ask(choices)}")
        return senses[0]


def follow_suggestions(rows: Sequence[Row]) -> list[Row]:
    """Move unmarked rows to the other rows that `place` found likelier than their own answers.

    A suggestion is passed over if the other row is not accepted, or if it would close a cycle. A
    row that was taken for its suggestion alone is then missing from the rows that are returned.
    """
    by_name = _rows_by_name(rows)
    forest = Forest()
    followers: dict[Row, list[tuple[Row, str, str]]] = defaultdict(list)
    for row in rows:
        if row.suggestion:
            others = by_name.get(form_of(row.suggestion[1]), ())
            if len(others) == 1 and row.pos in (None, others[0].pos):
                followers[others[0]].append((row, *row.suggestion))
        elif row.is_corrected:
            for other in by_name.get(form_of(row.places[0]), ()):
                if other is not row and row.pos in (None, other.pos):
                    forest.attach(row.number, other.number)

    waiting = [row for row in rows if row.places or not row.suggestion]
    while waiting:
        other = waiting.pop()
        for row, operation, name in followers.pop(other, ()):
            if forest.attach(row.number, other.number):
                row.operation, row.places, row.found = operation, [name], [other]
                waiting.append(row)
    return [row for row in rows if row.places or not row.suggestion]


def _rows_by_name(rows: Sequence[Row]) -> dict[str, list[Row]]:
    """Index the rows by the names that a cell may use for them. A term wins over an id."""
    is_sheet = any(row.run_id for row in rows)
    by_term, by_id = defaultdict(list), {}
    for row in rows:
        by_term[form_of(row.term)].append(row)
        if row.sense_id is not None:
            # In a sheet from place, a bare 3 may as well mean the spreadsheet's row 3.
            if not (row.sense_id.isdecimal() and is_sheet):
                by_id[form_of(row.sense_id)] = [row]
            by_id[form_of(row_reference(row.term, row.sense_id))] = [row]
    return by_id | by_term


def _ask(choices: list[str]) -> str:
    more = ", …" if choices[CHOICES_LISTED:] else ""
    return f"Write one: {', '.join(choices[:CHOICES_LISTED])}{more}."
