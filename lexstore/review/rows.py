"""An entry in the history of acceptances, and the row of a review that becomes one."""

from dataclasses import dataclass, field, fields
from typing import Literal, NamedTuple

from lexstore.review.columns import form_of


class RowError(Exception):
    """Why one row cannot be accepted."""


class TargetSynset(NamedTuple):
    """A synset that a cell may name. `match` says how, as in the results of a lookup."""

    synset_id: str
    name: str
    pos: str
    definition: str
    match: str
    origin: str


@dataclass(eq=False)
class HistoryEntry:
    """A row of `acceptance_entries`, with `target_id` and `other_parents` as one list."""

    sense_id: str | None
    source_run: int | None
    review_key: str | None
    term: str
    pos: str | None
    definition: str | None
    operation: str | None
    relation: str | None
    own_id: str | None
    synonyms: list[str]
    examples: list[str]
    domain: str | None
    serial: str = ""
    targets: list[str] = field(default_factory=list)
    synset_id: str = ""
    domain_id: str | None = None

    @property
    def target_id(self) -> str:
        return self.targets[0]

    @property
    def text(self) -> str:
        return f"{form_of(self.term)}\t{self.definition or ''}"


ENTRY_FIELDS = [column.name for column in fields(HistoryEntry)]
CONTENT = [name for name in ENTRY_FIELDS if name not in ("sense_id", "source_run", "review_key")]


@dataclass(eq=False, kw_only=True)
class Row(HistoryEntry):
    """A row of a review. It starts with its cells' values, and each step of `plan` adds more."""

    number: int
    run_id: float | None
    # The cells that name the target, such as its id and its name. They must agree.
    places: list[str]
    is_corrected: bool
    # Whether a cell that describes the sense differs from the saved run's.
    is_edited: bool
    # In a corrected row, the pos that `place` guessed. `pos` is then taken from the new target.
    guessed_pos: str | None = None
    # An unmarked row is taken only if the caller asks. 'no to all' rejects every candidate.
    verdict: Literal["yes", "unmarked", "no", "no to all"] = "unmarked"
    # An operation, and the name of another row that is to be the target if it is accepted too.
    suggestion: tuple[str, str] | None = None
    # The sense as it is accepted now.
    before: HistoryEntry | None = None
    # The synsets or other rows that `places` resolved to.
    found: "list[TargetSynset | Row]" = field(default_factory=list)
    # The change that `accept` reports, such as 'added'. None if the row is left out.
    change: str | None = None
    fault: str | None = None

    @property
    def is_taken(self) -> bool:
        return self.verdict in ("yes", "unmarked")

    @property
    def own_synset_id(self) -> str | None:
        """The synset that was made for the sense when it was accepted before."""
        return self.before.synset_id if self.before and self.before.operation == "attach" else None

    @property
    def other_rows(self) -> "list[Row]":
        """Those of its targets that are rows of the same review."""
        return [target for target in self.found if isinstance(target, Row)]

    def keep_as_accepted(self) -> None:
        vars(self).update(vars(self.before))
        self.change = "unchanged"
