"""Planning one decision: which sense it is about, and what must change for it."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from lexstore.history.change import form_of, forms_of, is_live, label_key, parent_ids
from lexstore.history.editor import Editor
from lexstore.ingest.taxonomies.concepts import Concept
from lexstore.review.decision import Decision, RowError
from lexstore.review.edits import describe_obsolete, edit_concept
from lexstore.review.entries import Entry
from lexstore.review.identity import KnownSenses
from lexstore.review.names import NamedSynset, Names, Target
from lexstore.review.namesakes import Namesakes, move_or_homonym
from lexstore.review.own_ids import OwnIds
from lexstore.review.senses import SensePlanner


class Outcome(NamedTuple):
    """What becomes of a row. `change` is added, known, unchanged, changed or withdrawn."""

    decision: Decision
    change: str
    term: str
    pos: str
    operation: str | None
    targets: list[str]
    synset_id: str

    @classmethod
    def of_entry(cls, decision: Decision, change: str, entry: Entry) -> "Outcome":
        place = entry.operation, entry.targets, entry.synset_id
        return cls(decision, change, entry.term, entry.pos, *place)

    @classmethod
    def of_concept(cls, decision: Decision, change: str, concept: Concept) -> "Outcome":
        operation, targets = "attach", parent_ids(concept)
        if concept.is_obsolete:
            is_merge = concept.replaced_by and not decision.is_obsolete
            operation, targets = "merge" if is_merge else "obsolete", concept.replaced_by
        return cls(decision, change, concept.label, concept.pos, operation, targets, concept.id)


class RowPlanner:
    """Carries out decisions on an editor. A row must come after the rows that it is placed at."""

    def __init__(
        self,
        connection: DuckDBPyConnection,
        taken: Sequence[Decision],
        rejected: Sequence[Decision],
    ) -> None:
        decisions = [*taken, *rejected]
        self.editor = Editor(connection)
        self.outcomes: dict[Decision, Outcome] = {}
        self.warnings: list[str] = []
        self._own_ids = OwnIds(connection, decisions)
        self._is_taxonomy = self._own_ids.minter.is_taxonomy
        self._known = KnownSenses(connection, decisions)
        self._names = Names(connection, decisions, taken, self._is_taxonomy)
        self._namesakes = Namesakes(connection, self.editor, taken, self._is_taxonomy)
        self._senses = SensePlanner(connection, self.editor, self._names, self._own_ids)
        self._rows_by_sense: dict[object, Decision] = {}
        self.editor.load(
            self._names.synset_ids | self._namesakes.synset_ids | self._known.synset_ids
        )
        # A place that names nothing is a fault only if the row turns out to need it.
        self.targets: dict[Decision, list[Target]] = {}
        for decision in decisions:
            with suppress(RowError):
                self.targets[decision] = self._names.targets(decision)

    @property
    def entries(self) -> dict[str, Entry]:
        """The new entries, by serial."""
        return self._senses.entries

    def carry_out(self, decision: Decision) -> None:
        """A row is passed over if a row that it is placed at was at fault."""
        rows = [row for row in self.targets.get(decision, ()) if isinstance(row, Decision)]
        if any(row not in self.outcomes for row in rows):
            return
        if decision.existing:
            outcome = self._edit(decision, decision.existing) if decision.is_taken else None
        else:
            outcome = self._accept(decision) if decision.is_taken else self._reject(decision)
        if outcome:
            self.outcomes[decision] = outcome

    def late_faults(self) -> dict[Decision, str]:
        """Rows that rest on a sense that another row withdraws."""
        withdrawn = {
            (form_of(outcome.term), outcome.synset_id)
            for outcome in self.outcomes.values()
            if outcome.change == "withdrawn" and self.editor.find(outcome.synset_id)
            if form_of(outcome.term) not in forms_of(self.editor.find(outcome.synset_id))
        }
        faults = {}
        for decision, outcome in self.outcomes.items():
            cells = decision.place.cells if decision.is_taken and decision.place else ()
            for cell, target in product(cells, outcome.targets):
                if (form_of(cell), target) in withdrawn:
                    faults[decision] = f"its place, {cell}, is withdrawn. Write another."
        return faults | dict(self._senses.stranded_senses())

    def _edit(self, decision: Decision, name: str) -> Outcome:
        id = self._names.synset(name, decision.sense.pos).synset_id
        targets = self._target_ids(decision) if decision.place else []
        edit_concept(self.editor, decision, id, targets, self._is_taxonomy)
        change = "changed" if self.editor.changes else "unchanged"
        return Outcome.of_concept(decision, change, self.editor[id])

    def _accept(self, decision: Decision) -> Outcome | None:
        if decision.is_obsolete:
            raise RowError(f"to make {decision.term} obsolete, name it in a column existing.")
        own_id = self._own_ids.identifying(decision)
        before = self._known.by_keys(decision, own_id)
        if self._known.is_overridden(decision):
            return self._unchanged(decision, before) if before else None
        if before and self._keeps_its_place(decision, before):
            return self._unchanged(decision, before)
        targets = self._target_ids(decision)
        if before is None:
            before = self._known.by_label(decision, own_id, targets, self.editor.replacement)
            if before and decision.verdict == "unmarked":
                return self._unchanged(decision, before)
        if before is None and (concept := self._concept_already_there(decision, own_id, targets)):
            return Outcome.of_concept(decision, "known", concept)
        self._check_is_only_row(decision, own_id, before, targets)
        change, entry = self._senses.accept(decision, before, targets)
        if change == "added" and entry.operation == "attach":
            for concept in self._namesakes.obsolete(decision):
                self._warn(decision, f"added, although {describe_obsolete(self.editor, concept)}.")
        return Outcome.of_entry(decision, change, entry)

    def _reject(self, decision: Decision) -> Outcome | None:
        """A no withdraws a sense if it rejects its present place, or is all that its row says."""
        own_id = self._own_ids.identifying(decision)
        places = self._target_ids(decision) if decision in self.targets else []
        before = self._known.by_keys(decision, own_id)
        before = before or self._known.by_label(decision, own_id, places, self.editor.replacement)
        before = before or self._known.only_sense_of_term(decision)
        if (
            not before
            or before.serial in self._rows_by_sense
            or self._known.is_overridden(decision)
        ):
            return None
        rejects_its_place = self.editor.replacement(before.targets[0]) in places
        if not rejects_its_place and not _rejects_the_sense(decision, before):
            return None
        self._rows_by_sense[before.serial] = decision
        entry = self._senses.withdraw(decision, before)
        if before.operation == "merge":
            self._warn_of_children_that_stay(decision, before)
        return Outcome.of_entry(decision, "withdrawn", entry)

    def _target_ids(self, decision: Decision) -> list[str]:
        """A system's answer follows a concept that was replaced since. A typed name does not."""
        targets = self.targets.get(decision) or self._names.targets(decision)
        ids = [
            each.synset_id if isinstance(each, NamedSynset) else self.outcomes[each].synset_id
            for each in targets
        ]
        is_typed = decision.place is not None and decision.place.is_typed
        followed = [
            id if is_typed and isinstance(target, NamedSynset) else self.editor.replacement(id)
            for id, target in zip(ids, targets, strict=True)
        ]
        return list(dict.fromkeys(followed))

    def _keeps_its_place(self, decision: Decision, before: Entry) -> bool:
        """A person can move an accepted sense, but a run cannot."""
        if decision.place is None or decision.place.is_chosen:
            return False
        if before.operation == "attach" and before.synset_id in decision.place.cells:
            return True
        if decision.verdict == "yes":
            return False
        is_its_row = decision.is_reworded and before.source_run == decision.keys.run_id
        return not (
            is_its_row and decision in self.targets and before.targets == self._target_ids(decision)
        )

    def _unchanged(self, decision: Decision, before: Entry) -> Outcome:
        self._rows_by_sense.setdefault(before.serial, decision)
        return Outcome.of_entry(decision, "unchanged", before)

    def _concept_already_there(
        self, decision: Decision, own_id: str | None, targets: Sequence[str]
    ) -> Concept | None:
        """The concept that a new row turns out to be. Raises if it may be meant to move one."""
        if not _is_attachment(decision):
            return None
        concept = self._holder_with_label(decision, own_id)
        concept = concept or self._namesakes.same_concept(decision, targets, bool(own_id))
        if concept is None and not (own_id or decision.is_homonym):
            concept = self._namesakes.elsewhere(decision)
        if concept is None:
            return None
        is_in_place = not set(targets).isdisjoint(parent_ids(concept))
        if not is_in_place and decision.verdict == "yes":
            raise move_or_homonym(self.editor, concept)
        if not is_in_place or _says_more(decision, targets, concept):
            remedy = f"To change it, write {concept.id} in a column existing."
            self._warn(decision, f"{concept.label} is there already, and stays as it is. {remedy}")
        return concept

    def _holder_with_label(self, decision: Decision, own_id: str | None) -> Concept | None:
        """The concept that has both the row's id and its label."""
        holder = self._own_ids.holder(own_id)
        concept = self.editor.find(holder.synset_id) if holder and holder.synset_id else None
        return concept if concept and label_key(concept.label) == label_key(decision.term) else None

    def _check_is_only_row(
        self, decision: Decision, own_id: str | None, before: Entry | None, targets: Sequence[str]
    ) -> None:
        """Refuse a second row for one sense: which of the two holds would depend on their order."""
        keys: list[object] = []
        is_set_apart = own_id or decision.is_homonym or decision.keys.review_key
        if before:
            keys = [before.serial]
        elif self._is_taxonomy and _is_attachment(decision) and not is_set_apart:
            keys = [(label_key(decision.term), target) for target in targets]
        for key in keys:
            if (other := self._rows_by_sense.setdefault(key, decision)) is not decision:
                raise RowError(
                    f"{decision.term} is the same sense as in {other.line}. Keep one of the rows. "
                    "If they are two senses, write new in a column existing, or give each an id."
                )

    def _warn_of_children_that_stay(self, decision: Decision, before: Entry) -> None:
        id = before.synset_id
        if not is_live(self.editor.find(id)):
            return
        children = [c for c in self.editor.children(id) if c not in self.editor.released]
        if children:
            terms = ", ".join(self.editor[child].label for child in children[:5])
            parent = self.editor[id].label
            self._warn(decision, f"{before.term} is withdrawn, but {terms} stays under {parent}.")

    def _warn(self, decision: Decision, message: str) -> None:
        self.warnings.append(f"{decision.where}: {message}")


def _is_attachment(decision: Decision) -> bool:
    return decision.place is not None and decision.place.operation == "attach"


def _rejects_the_sense(decision: Decision, before: Entry) -> bool:
    """Whether the no is in one's own list, or in the run that the sense was accepted from."""
    keys = decision.keys
    if decision.verdict != "no to all":
        return False
    if keys.run_id is None:
        return decision.place is None or decision.place.is_chosen
    is_same_row = keys.item is not None or keys.review_key == before.review_key
    return before.source_run == keys.run_id and is_same_row


def _says_more(decision: Decision, targets: Sequence[str], concept: Concept) -> bool:
    sense = decision.sense
    has_new_words = not forms_of(concept).issuperset(map(form_of, sense.synonyms or ()))
    has_new_parents = not set(parent_ids(concept)).issuperset(targets)
    has_new_definition = sense.definition not in (None, "", concept.definition)
    return has_new_words or has_new_parents or has_new_definition
