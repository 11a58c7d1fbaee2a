"""A decision: what a sheet, the app, Python or a run asks for one row. The planner takes these."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple, TypeAlias

from lexstore.ingest.taxonomies.concepts import Translation

Verdict: TypeAlias = Literal["yes", "unmarked", "no", "no to all"]
"""An unmarked row is one that the caller takes unread. 'no' rejects only one of its candidates."""


class RowError(Exception):
    """Why one decision cannot be carried out."""


class Sense(NamedTuple):
    """What a row says of its sense. None is for what it leaves unsaid, and so as it is."""

    term: str
    pos: str | None = None
    definition: str | None = None
    synonyms: dict[str, str] | None = None
    """The scope of each synonym."""
    scope: str | None = None
    """The term's own scope, if it is merged."""
    examples: list[str] | None = None
    domain: str | None = None
    source: str | None = None
    guessed_pos: str | None = None
    """What `place` guessed, in a row whose part of speech is to follow its corrected place."""
    translations: Sequence[Translation] = ()
    """One with no text stands for an empty cell."""


class Place(NamedTuple):
    operation: str | None
    cells: tuple[str, ...]
    """Texts that each name the whole place, such as its id and its name. They must agree."""
    relation: str | None = None
    is_chosen: bool = False
    """Whether a person chose it, and did not just agree with a system."""
    is_typed: bool = False


class RowKeys(NamedTuple):
    """What may tell which sense a row is."""

    sense_id: str | None = None
    own_id: str | None = None
    """The user's id: empty if the cell is, and None if the input has no ids."""
    review_key: str | None = None
    run_id: int | None = None
    item: int | None = None
    """Its place in that run, if the store has the run."""


@dataclass(frozen=True, eq=False)
class Decision:
    number: int
    source: str
    line: str
    """Where it stands in its source, such as 'line 3', for a message."""
    verdict: Verdict
    sense: Sense
    place: Place | None
    keys: RowKeys
    existing: str | None = None
    """Names the concept that the row edits."""
    is_obsolete: bool = False
    is_homonym: bool = False
    """The row is a new concept, even though another has its label."""
    is_reworded: bool = False
    """A cell that describes the sense differs from the saved run's."""
    suggestion: Place | None = None
    """Another row, which is the place if that row is accepted too."""
    creator: str | None = None
    decided_at: datetime | None = None
    """For a decision that was saved, and that a later acceptance may have overridden."""

    @property
    def where(self) -> str:
        return ", ".join(filter(None, (self.source, self.line)))

    @property
    def term(self) -> str:
        return self.sense.term

    @property
    def attaches(self) -> bool:
        return self.place is not None and self.place.operation == "attach"

    @property
    def is_taken(self) -> bool:
        return self.verdict in ("yes", "unmarked")
