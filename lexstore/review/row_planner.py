"""Planning one decision: finding which sense or concept it is about, and carrying it out."""

from collections.abc import Sequence
from contextlib import suppress

from duckdb import DuckDBPyConnection

from lexstore.history.change import label_key
from lexstore.history.editor import Editor
from lexstore.review.decision import Decision, RowError
from lexstore.review.edits import edit_concept
from lexstore.review.entries import Entry
from lexstore.review.identity import KnownSenses
from lexstore.review.names import Names, Target
from lexstore.review.namesakes import Namesakes
from lexstore.review.outcome import Outcome, outcome_for_concept, outcome_for_entry
from lexstore.review.own_ids import OwnIds
from lexstore.review.senses import SensePlanner
from lexstore.review.withdrawals import rejects_the_sense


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
        self._own_ids = OwnIds(connection, decisions)
        self._is_taxonomy = self._own_ids.minter.is_taxonomy
        self._known = KnownSenses(connection, decisions, self._own_ids, self.editor)
        self._names = Names(connection, decisions, taken, self._is_taxonomy)
        self.namesakes = Namesakes(connection, taken, self._own_ids, self.editor)
        self.senses = SensePlanner(connection, self._names, self._own_ids, self.editor)
        self.editor.load(
            self._names.synset_ids | self.namesakes.synset_ids | self._known.synset_ids
        )

        self.outcomes: dict[Decision, Outcome] = {}
        self._rows_by_sense: dict[object, Decision] = {}
        # A place that names nothing is a fault only if the row turns out to need it.
        self._targets: dict[Decision, list[Target]] = {}
        for decision in decisions:
            with suppress(RowError):
                self._targets[decision] = self._names.targets(decision)

    def rows_named_by(self, decision: Decision) -> list[Decision]:
        """The other rows that this one is placed at."""
        return [row for row in self._targets.get(decision, ()) if isinstance(row, Decision)]

    def carry_out(self, decision: Decision) -> None:
        """A row is passed over if a row that it is placed at was at fault."""
        if any(row not in self.outcomes for row in self.rows_named_by(decision)):
            return
        if decision.existing and decision.is_taken:
            outcome: Outcome | None = self._edit(decision, decision.existing)
        elif decision.is_taken:
            outcome = self._accept(decision)
        else:
            outcome = self._reject(decision)
        if outcome:
            self.outcomes[decision] = outcome

    def _edit(self, decision: Decision, name: str) -> Outcome:
        id = self._names.synset(name, decision.sense.pos).synset_id
        targets = self._target_ids(decision) if decision.place else []
        edit_concept(self.editor, decision, id, targets, self._is_taxonomy)
        change = "changed" if self.editor.changes else "unchanged"
        return outcome_for_concept(decision, change, self.editor[id])

    def _accept(self, decision: Decision) -> Outcome | None:
        if decision.is_obsolete:
            raise RowError(f"to make {decision.term} obsolete, name it in a column existing.")
        before = self._known.by_keys(decision)
        if self._known.is_overridden(decision):
            return self._leave(decision, before) if before else None
        if before and self._keeps_its_place(decision, before):
            return self._leave(decision, before)

        targets = self._target_ids(decision)
        if before is None:
            before = self._known.by_label(decision, targets)
            if before and decision.verdict == "unmarked":
                return self._leave(decision, before)
        # A concept that one release dropped may be back in a later one, under another id.
        is_new = before is None or self.editor.find(before.synset_id) is None
        if is_new and (concept := self.namesakes.already_there(decision, targets)):
            return outcome_for_concept(decision, "known", concept)

        self._check_is_only_row(decision, before, targets)
        change, entry = self.senses.accept(decision, before, targets)
        return outcome_for_entry(decision, change, entry)

    def _reject(self, decision: Decision) -> Outcome | None:
        if decision.existing or self._known.is_overridden(decision):
            return None
        places = self._target_ids(decision) if decision in self._targets else []
        before = self._known.rejected_by(decision, places)
        if before is None or before.serial in self._rows_by_sense:
            return None
        rejects_its_place = self.editor.replacement(before.targets[0]) in places
        if not (rejects_its_place or rejects_the_sense(decision, before)):
            return None
        self._rows_by_sense[before.serial] = decision
        return outcome_for_entry(decision, "withdrawn", self.senses.withdraw(decision, before))

    def _leave(self, decision: Decision, before: Entry) -> Outcome:
        self._rows_by_sense.setdefault(before.serial, decision)
        return outcome_for_entry(decision, "unchanged", before)

    def _target_ids(self, decision: Decision) -> list[str]:
        """A system's answer follows a concept that was replaced since. A typed name does not."""
        is_typed = decision.place is not None and decision.place.is_typed
        ids = []
        for target in self._targets.get(decision) or self._names.targets(decision):
            if isinstance(target, Decision):
                ids.append(self.editor.replacement(self.outcomes[target].synset_id))
            elif is_typed:
                ids.append(target.synset_id)
            else:
                ids.append(self.editor.replacement(target.synset_id))
        return list(dict.fromkeys(ids))

    def _keeps_its_place(self, decision: Decision, before: Entry) -> bool:
        """A person can move an accepted sense, but a run cannot."""
        place = decision.place
        if place is None or place.is_chosen:
            return False
        is_placed_at_itself = before.operation == "attach" and before.synset_id in place.cells
        if is_placed_at_itself:
            return True
        return decision.verdict == "unmarked" and not self._only_rewords(decision, before)

    def _only_rewords(self, decision: Decision, before: Entry) -> bool:
        """Whether this is the sense's own row, edited, and still has the sense's place."""
        is_own_row = before.source_run == decision.keys.run_id
        if not (is_own_row and decision.is_reworded and decision in self._targets):
            return False
        return self._target_ids(decision) == before.targets

    def _check_is_only_row(
        self, decision: Decision, before: Entry | None, targets: Sequence[str]
    ) -> None:
        """Refuse a second row for one sense: which of the two holds would depend on their order."""
        has_key = self._own_ids.identifying(decision) or decision.keys.review_key
        keys: list[object] = []
        if before:
            keys = [before.serial]
        elif self._is_taxonomy and decision.attaches and not (has_key or decision.is_homonym):
            keys = [(label_key(decision.term), target) for target in targets]
        for key in keys:
            if (other := self._rows_by_sense.setdefault(key, decision)) is not decision:
                raise RowError(
                    f"{decision.term} is the same sense as in {other.line}. Keep one of the rows. "
                    "If they are two senses, write new in a column existing, or give each an id."
                )
