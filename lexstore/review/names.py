"""Finding the synsets, or the other rows, that the cells of a decision name."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from duckdb import DuckDBPyConnection

from lexstore.db.queries import Queries, is_among
from lexstore.history.change import form_of
from lexstore.lexicon.lookup import foreign_id_reason, translation_note
from lexstore.review.columns import parts_of, row_reference
from lexstore.review.decision import Decision, Place, RowError
from lexstore.tabular.layout import shorten

CHOICES_LISTED = 5
BY_ID_OR_NAME = """
    select id, id, name, replace(pos, 's', 'a'), definition, 'id', origin from synsets where {id}
    union all
    select name, id, name, replace(pos, 's', 'a'), definition, 'id', origin from synsets
    where {name} and name <> id
    union all
    select id, id, id, 'n', '', 'id', 'obsolete' from obsolete_concepts where {id}
"""
BY_LOOKUP = """
    select word, id, name, replace(synsets.pos, 's', 'a'), definition, match, origin
    from lookup_words('written')
    join synsets on id = synset_id
    order by word, rank
"""
# A file that was written before an edit still names the concept as it was.
BY_FORMER_LABEL = """
    select word, id, id, 'n', '', 'exact', 'obsolete'
    from written join obsolete_concepts on word_form(label) = word_form(word)
    union
    select word, id, name, replace(synsets.pos, 's', 'a'), synsets.definition, 'exact', origin
    from written
    join change_log on word_form(old_value) = word_form(word) and kind = 'relabel'
    join synsets on id = synset_id
"""
# A merge makes the label a synonym of another concept, which an edit of that label does not mean.
BY_OBSOLETE_LABEL = """
    select word, id, id, 'n', '', 'exact', 'obsolete'
    from written join obsolete_concepts on word_form(label) = word_form(word)
    where word_form(word) not in (select form from senses where position = 1)
    order by id
"""


class NamedSynset(NamedTuple):
    """A synset that a cell may name. `match` says how, as in the results of a lookup."""

    synset_id: str
    name: str
    pos: str
    definition: str
    match: str
    origin: str


Target: TypeAlias = NamedSynset | Decision


class Names:
    """Resolves the cells of `decisions` to synsets, or to the rows being accepted (`taken`)."""

    def __init__(
        self,
        connection: DuckDBPyConnection,
        decisions: Sequence[Decision],
        taken: Sequence[Decision],
        is_taxonomy: bool,
    ) -> None:
        self._connection = connection
        self._is_taxonomy = is_taxonomy
        self._rows = rows_by_name(taken)
        self._synsets: dict[str, list[NamedSynset]] = defaultdict(list)
        written = set(_texts(decisions))
        # Most cells hold an id or a name just as it is stored, and a lookup costs much more.
        conditions = {column: is_among(column, written) for column in ("id", "name")}
        self._keep(connection.execute(BY_ID_OR_NAME.format(**conditions)).fetchall())
        for query in BY_LOOKUP, BY_FORMER_LABEL:
            if words := list(written - self._synsets.keys()):
                self._keep(Queries(connection).rows(query, written={"word": words}))
        self._obsolete: dict[str, NamedSynset] = {}
        edited = {each.existing for each in decisions if each.existing}
        if is_taxonomy and (labels := [text for text in edited if not self._by_id(text)]):
            found = Queries(connection).rows(BY_OBSOLETE_LABEL, written={"word": labels})
            self._obsolete = {text: NamedSynset(*synset) for text, *synset in found}

    @property
    def synset_ids(self) -> set[str]:
        """All that any cell may name."""
        return {synset.synset_id for found in self._synsets.values() for synset in found}

    def targets(self, decision: Decision) -> list[Target]:
        place = decision.place
        if place is None:
            raise RowError(f"{decision.term} has no place. Write one in parent or same_as.")
        if place.operation is None:
            raise RowError(f"{decision.term} has no operation. Write attach or merge.")
        first, *others = (self._named_in(cell, decision, place) for cell in place.cells)
        if any(list(map(_identity, other)) != list(map(_identity, first)) for other in others):
            raise RowError(f"{' and '.join(place.cells)} differ. Clear the wrong one.")
        return first

    def synset(self, text: str, pos: str | None = None) -> NamedSynset:
        """The synset that a cell of the column `existing` names."""
        return self._by_id(text) or self._obsolete.get(text) or self._only_sense(text, pos, None)

    def domain(self, text: str) -> str | None:
        """The ingested noun synset that a subject field names, if there is just one."""
        ids = {
            synset.synset_id
            for synset in self._synsets[text]
            if synset.pos == "n" and synset.origin == "wordnet" and synset.match in ("id", "exact")
        }
        return ids.pop() if len(ids) == 1 else None

    def _keep(self, rows: Iterable[Sequence[str]]) -> None:
        for text, *synset in rows:
            self._synsets[text].append(NamedSynset(*synset))

    def _by_id(self, text: str) -> NamedSynset | None:
        """An id wins over another synset's name."""
        found = [synset for synset in self._synsets[text] if synset.match == "id"]
        return min(found, key=lambda synset: synset.synset_id != text, default=None)

    def _named_in(self, cell: str, decision: Decision, place: Place) -> list[Target]:
        # A name may itself contain ; or |, so try the whole cell before splitting it into parents.
        is_one = place.operation == "merge" or self._synsets[cell] or form_of(cell) in self._rows
        names = [cell] if is_one else parts_of(cell) or [cell]
        return [self._find(name, decision, place) for name in names]

    def _find(self, text: str, decision: Decision, place: Place) -> Target:
        """Resolve a name: as a synset's id, else as another row, else as a word."""
        pos = decision.sense.pos or decision.sense.guessed_pos
        called = self._rows.get(form_of(text), [])
        others = [other for other in called if other is not decision]
        others = [other for other in others if pos in (None, other.sense.pos)] or others
        others = [other for other in others if other.term == text] or others
        # In a taxonomy, a label can be a synset's id. But if the user typed the term of another
        # row, that row is meant.
        is_typed_term = place.is_typed and others and form_of(others[0].term) == form_of(text)
        if not is_typed_term and (synset := self._by_id(text)):
            return synset
        if len(others) > 1:
            choices = [row_reference(other.term, other.keys.sense_id) for other in others]
            raise RowError(f"{len(others)} rows have the term {shorten(text)}. {_ask(choices)}")
        if others or (called and not self._synsets[text]):
            return (others or called)[0]
        if decision.keys.item is not None and not place.is_typed and not self._synsets[text]:
            raise RowError(
                f"the place of {decision.term}, {text}, is no longer in the hierarchy. Choose "
                "another, or place the term again."
            )
        return self._only_sense(text, pos, decision)

    def _only_sense(self, text: str, pos: str | None, asker: Decision | None) -> NamedSynset:
        """The word's one sense among those that fit the row best. Raises if none or several."""
        senses = self._synsets[text]
        if asker and form_of(asker.term) == form_of(text):
            # A sense that was accepted under another sense of its own word must not find itself.
            senses = [sense for sense in senses if sense.origin != "accepted"] or senses
        senses = [sense for sense in senses if pos in (None, sense.pos)] or senses
        senses = [sense for sense in senses if sense.match == "exact"] or senses
        if not senses:
            raise RowError(foreign_id_reason(self._connection, text) or self._unknown(text))
        if len(senses) > 1:
            choices = [f"{sense.name} ({shorten(sense.definition, 40)[1:-1]})" for sense in senses]
            raise RowError(f"{shorten(text)} has {len(senses)} senses. {_ask(choices)}")
        return senses[0]

    def _unknown(self, text: str) -> str:
        if self._is_taxonomy:
            remedy = translation_note(self._connection, text) or "Write a label or an id."
            fault = f"names no concept and no row that is accepted. {remedy}"
        else:
            fault = (
                "names no synset, no word of the wordnet and no row that is accepted. Write a "
                "synset's name, such as dog.n.01."
            )
        return f"{shorten(text)} {fault}" + " Put ; between several parents." * ("," in text)


def rows_by_name(decisions: Sequence[Decision]) -> dict[str, list[Decision]]:
    """Index the rows by the names that a cell may use for them. A term wins over an id."""
    by_term, by_id = defaultdict(list), {}
    for decision in decisions:
        by_term[form_of(decision.term)].append(decision)
        if (sense_id := decision.keys.sense_id) is not None:
            # In a sheet from place, a bare 3 may as well mean the spreadsheet's row 3.
            if not (sense_id.isdecimal() and decision.keys.run_id):
                by_id[form_of(sense_id)] = [decision]
            by_id[form_of(row_reference(decision.term, sense_id))] = [decision]
    return by_id | by_term


def _texts(decisions: Iterable[Decision]) -> Iterable[str]:
    for decision in decisions:
        for cell in decision.place.cells if decision.place else ():
            yield cell
            yield from parts_of(cell)
        yield from filter(None, (decision.existing, decision.sense.domain))


def _identity(target: Target) -> object:
    return target.synset_id if isinstance(target, NamedSynset) else target


def _ask(choices: list[str]) -> str:
    more = ", …" if choices[CHOICES_LISTED:] else ""
    return f"Write one: {', '.join(choices[:CHOICES_LISTED])}{more}."
