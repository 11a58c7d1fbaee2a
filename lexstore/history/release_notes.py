"""What a later release changed, and what became of the user's changes."""

from collections import Counter
from dataclasses import dataclass
from typing import Self

from duckdb import DuckDBPyConnection

from lexstore.db.queries import Queries
from lexstore.history.rebase import Rebased
from lexstore.progress import note, warn

LINES_SHOWN = 10
# A concept that only has another id is counted as removed and added.
COUNTS = """
    with earlier as (from earlier_release where not is_obsolete),
    pairs as (
        select earlier, new, new.id is not null and not new.is_obsolete as is_live
        from earlier full join new_release as new on earlier.id = new.id
    )
    select
        count(*) filter (is_live and earlier.id is null) as "added",
        count(*) filter (is_live and list_sort(earlier.parents) <> list_sort(new.parents))
            as "moved",
        count(*) filter (is_live and earlier.label <> new.label) as "relabelled",
        count(*) filter (is_live and earlier.definition <> new.definition) as "redefined",
        count(*) filter (earlier.id is not null and new.is_obsolete) as "made obsolete",
        count(*) filter (new.id is null) as "removed"
    from pairs
"""
WAITING = """
    select format('{} ({}): {}', ifnull(synset, synset_id), first(kind order by change_id), reason)
    from changes
    where status = 'waiting'
    group by synset_id, synset, reason
    order by min(change_id)
"""
REVERTED = """
    select format('{} ({})', ifnull(synset, synset_id), kind)
    from changes
    where list_contains(?::integer[], change_id)
    order by change_id
"""
STATUS_WORDS = {"published": "published", "applied": "replayed", "waiting": "waiting"}


@dataclass(frozen=True)
class ReleaseNotes:
    concept_counts: dict[str, int]
    status_counts: Counter[str]
    minted_again: dict[str, str]
    waiting: list[str]
    reverted: list[str]

    @classmethod
    def of(cls, connection: DuckDBPyConnection, rebased: Rebased) -> Self:
        (counts,) = Queries(connection).table(COUNTS).to_pylist()
        statuses = Counter[str](change.status for change in rebased.changes)
        waiting = Queries(connection).column(WAITING) if statuses["waiting"] else []
        reverted_ids = [change.change_id for change in rebased.reverted]
        reverted = Queries(connection).column(REVERTED, reverted_ids) if reverted_ids else []
        return cls(counts, statuses, rebased.minted_again, waiting, reverted)

    def show(self) -> None:
        if any(self.concept_counts.values()):
            counts = ", ".join(f"{n:,} {what}" for what, n in self.concept_counts.items())
            note(f"Concepts in this release: {counts}.")
        else:
            note("The store holds this release's concepts already.")
        if self.status_counts:
            counts = ", ".join(f"{self.status_counts[s]:,} {w}" for s, w in STATUS_WORDS.items())
            note(f"Your changes: {counts}.")
        if self.minted_again:
            lines = [f"{old} is now {new}" for old, new in self.minted_again.items()]
            warn(f"The release uses ids of yours for other concepts:{_listed(lines)}")
        if self.waiting:
            warn(
                f"These changes wait. The view changes lists them too:{_listed(self.waiting)}\n"
                "Make an edit again with `Store.edit()`, accept a new concept's row with another "
                "parent or with no, or undo the acceptance."
            )
        if self.reverted:
            warn(
                "The earlier release had these changes of yours, and this one does not:"
                f"{_listed(self.reverted)}\n"
                "They are not replayed. To have them back, ingest a file that has them, or make "
                "them again."
            )


def _listed(lines: list[str]) -> str:
    shown = lines[:LINES_SHOWN]
    if more := len(lines) - len(shown):
        shown.append(f"… and {more:,} more")
    return "".join(f"\n  {line}" for line in shown)
