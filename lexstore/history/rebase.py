"""Replaying the log of changes on a new release.

When `rebase` runs, the main tables hold the new release alone. The temporary tables
`earlier_release` and `new_release` hold the records of both releases.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter

from duckdb import DuckDBPyConnection

from lexstore.db.queries import Queries, is_among
from lexstore.errors import LexstoreError
from lexstore.history import log
from lexstore.history.change import Change, Concepts, apply, is_live, replay
from lexstore.history.editor import Editor
from lexstore.history.ids import IdMinter, OutOfIdsError
from lexstore.history.matching import Matcher, Sought, new_labels
from lexstore.history.records import (
    COLUMNS,
    current_concepts,
    is_taxonomy,
    read_concepts,
    released_concepts,
)
from lexstore.history.renaming import rename_ids
from lexstore.history.statuses import grouped, is_reverted, marked, with_statuses
from lexstore.history.structure import Fault, describe_cycle, find_faults, labels_of
from lexstore.history.tables import write_concepts
from lexstore.ingest.taxonomies.concepts import Concept

UNPUBLISHED = ("applied", "waiting")
VANISHED = f"select {COLUMNS} from earlier_release anti join new_release using (id)"
TAKEN = "select id from new_release union all select unnest(reserved_ids) from taxonomy_source"
LOST_LABEL = "select label from earlier_release where id = ?"


@dataclass(frozen=True)
class Rebased:
    """`changes` are those that the earlier release lacked, with their statuses in the new one.

    `reverted` are the published ones that the new release has taken back.
    """

    changes: list[Change]
    minted_again: dict[str, str]
    reverted: list[Change]


def rebase(connection: DuckDBPyConnection) -> Rebased:
    """Rewrite the log, and the rows of the concepts that it changes, but no derived table."""
    whole_log = log.read_log(connection)
    settled = [change for change in whole_log if change.status not in UNPUBLISHED]
    changes = [change for change in whole_log if change.status in UNPUBLISHED]

    sought = _concepts_to_find(connection, changes)
    found = Matcher(connection, sought, is_taxonomy(connection)).matches()
    minted = _mint_again(connection, changes, [s for s in sought if s.concept.id not in found])
    new_ids = {old: new for old, new in (found | minted).items() if old != new}
    kept_links = {
        (new_ids.get(id, id), new_ids.get(parent, parent))
        for id, parent in _links_of_moved_concepts(connection, changes)
    }
    rename_ids(connection, new_ids, {each.concept.id: each.concept.label for each in sought})
    settled = [_with_ids(change, lambda id: new_ids.get(id, id)) for change in settled]
    changes = [_with_ids(change, lambda id: new_ids.get(id, id)) for change in changes]

    changes = _following_replacements(connection, changes, kept_links)
    released = released_concepts(connection, {change.synset_id for change in changes})
    changes = _with_statuses(connection, changes, released)
    changes = _with_faulty_ones_waiting(connection, changes, released)
    log.replace_log(connection, sorted([*settled, *changes], key=attrgetter("change_id")))
    _move_new_children_of_obsolete(connection, changes, released)

    changed_ids = {change.synset_id for change in log.applied_changes(connection)}
    if changed_ids:
        write_concepts(connection, current_concepts(connection, changed_ids))
    return Rebased(changes, minted, _reverted(connection, settled))


def _reverted(connection: DuckDBPyConnection, settled: Sequence[Change]) -> list[Change]:
    published = [change for change in settled if change.status == "published"]
    if not published:
        return []
    is_wanted = is_among("id", {change.synset_id for change in published})
    earlier = read_concepts(connection, f"select {COLUMNS} from earlier_release where {is_wanted}")
    new = read_concepts(connection, f"select {COLUMNS} from new_release where {is_wanted}")
    return [c for c in published if is_reverted(c, earlier.get(c.synset_id), new.get(c.synset_id))]


def _concepts_to_find(connection: DuckDBPyConnection, changes: Sequence[Change]) -> list[Sought]:
    """The accepted concepts, and those of the earlier release whose ids the new one lacks."""
    vanished = read_concepts(connection, VANISHED)
    by_concept = grouped(changes, attrgetter("synset_id"))
    sought = []
    for id in dict.fromkeys([*by_concept, *vanished]):
        own_changes = by_concept.get(id, [])
        if any(change.kind == "add" for change in own_changes):
            sought.append(_sought(None, own_changes))
        elif id in vanished:
            sought.append(_sought(vanished[id], own_changes))
    return sought


def _sought(released: Concept | None, changes: Sequence[Change]) -> Sought:
    states = [released]
    for change in changes:
        states.append(apply(change, states[-1]))
    existing = [concept for concept in states if concept]
    # A withdrawn concept is looked for as an obsolete one is: by its id alone.
    last = replace(existing[-1], is_obsolete=not is_live(states[-1]))
    return Sought(last, frozenset(concept.label for concept in existing), released is None)


def _mint_again(
    connection: DuckDBPyConnection, changes: Sequence[Change], unmatched: Sequence[Sought]
) -> dict[str, str]:
    """New ids for the accepted concepts whose ids the release has given to something else."""
    taken = set(Queries(connection).column(TAKEN)) if unmatched else set()
    clashing = [each.concept for each in unmatched if each.concept.id in taken and each.is_accepted]
    minter = IdMinter(connection, reserved={change.synset_id for change in changes})
    try:
        return {concept.id: minter.mint(concept) for concept in clashing}
    except OutOfIdsError:
        raise LexstoreError(
            "The release uses the id of an accepted concept, and your range of ids is used up. "
            "Nothing was changed. Give a new one with `id_range=FIRST..LAST`."
        ) from None


def _with_ids(change: Change, new_id: Callable[[str], str], *, own: bool = True) -> Change:
    """The change with other ids for the concepts that it names and, with `own`, for its own."""
    replacement = change.new_value
    if replacement and (change.is_retirement or change.qualifier == "domain_id"):
        replacement = new_id(replacement)
    return replace(
        change,
        synset_id=new_id(change.synset_id) if own else change.synset_id,
        new_value=replacement,
        old_parents=list(dict.fromkeys(map(new_id, change.old_parents))),
        new_parents=list(dict.fromkeys(map(new_id, change.new_parents))),
    )


def _links_of_moved_concepts(
    connection: DuckDBPyConnection, changes: Sequence[Change]
) -> set[tuple[str, str]]:
    """Each moved concept with each parent that the changes left it, in the earlier release."""
    moved = {change.synset_id for change in changes if change.kind == "move"}
    if not moved:
        return set()
    query = f"select {COLUMNS} from earlier_release where {is_among('id', moved)}"
    own = [change for change in changes if change.synset_id in moved and change.status == "applied"]
    concepts = replay(own, read_concepts(connection, query))
    return {(id, parent.id) for id, each in concepts.items() if each for parent in each.parents}


def _following_replacements(
    connection: DuckDBPyConnection, changes: Sequence[Change], kept_links: set[tuple[str, str]]
) -> list[Change]:
    """Words and examples follow a replaced concept too, but its label and parents cannot."""
    replacements = dict(connection.execute("from former_ids").fetchall())
    # Where the user retired a concept, the log already says what became of its words.
    retired = {change.synset_id for change in changes if change.is_retirement}

    def follow(id: str) -> str:
        return str(replacements.get(id, id))

    def followed(change: Change) -> Change:
        # To leave a parent that has since been replaced is not to leave another that was kept.
        left = [
            id if (change.synset_id, follow(id)) in kept_links else follow(id)
            for id in change.old_parents
        ]
        is_handed_on = _adds_word_or_example(change) and change.synset_id not in retired
        with_new_ids = _with_ids(change, follow, own=is_handed_on)
        return replace(with_new_ids, old_parents=list(dict.fromkeys(left)))

    return [followed(change) for change in changes]


def _adds_word_or_example(change: Change) -> bool:
    if change.kind == "translate":
        return change.translation.is_synonym and change.new_value is not None
    return change.kind in ("add synonym", "add example")


def _with_statuses(
    connection: DuckDBPyConnection, changes: Sequence[Change], released: Concepts
) -> list[Change]:
    by_concept = grouped(changes, attrgetter("synset_id"))
    judged = [c for id, own in by_concept.items() for c in with_statuses(own, released.get(id))]
    # A word that was accepted as a synonym is published if the editors made a concept of it.
    words = [change.new_value or "" for change in judged if change.kind == "add synonym"]
    promoted = new_labels(connection, words) if is_taxonomy(connection) else {}
    judged = [
        replace(change, status="published", reason=None)
        if change.kind == "add synonym" and change.new_value in promoted
        else change
        for change in judged
    ]
    return sorted(judged, key=attrgetter("change_id"))


def _with_faulty_ones_waiting(
    connection: DuckDBPyConnection, changes: list[Change], released: Concepts
) -> list[Change]:
    """A change that waits may take another's parent with it, so this repeats until all is sound."""
    while True:
        applied = [change for change in changes if change.status == "applied"]
        concepts = replay(applied, released)
        if not (reasons := _reasons_to_wait(connection, applied, concepts)):
            return changes
        changes = [
            replace(change, status="waiting", reason=reasons[change.change_id])
            if change.change_id in reasons
            else change
            for change in changes
        ]


def _reasons_to_wait(
    connection: DuckDBPyConnection, applied: Sequence[Change], concepts: Concepts
) -> dict[int, str | None]:
    """The reason for each change that cannot stay, by its id."""
    by_concept = grouped(applied, attrgetter("synset_id"))
    moved = [change.synset_id for change in applied if change.kind == "move"]
    waiting: list[Change] = []
    for fault in find_faults(connection, concepts, moved):
        culprits = _culprits(fault, by_concept)
        waiting += marked(culprits, "waiting", _reason(connection, fault, concepts))
    return {change.change_id: change.reason for change in waiting}


def _culprits(fault: Fault, by_concept: Mapping[str, list[Change]]) -> list[Change]:
    """The changes to blame. None are if the release itself put a child under an obsolete one."""
    if fault.kind == "cycle":
        moves = [c for id in fault.ids for c in by_concept.get(id, []) if c.kind == "move"]
        latest = max(moves, key=attrgetter("change_id"))
        own = by_concept[latest.synset_id]
        return [change for change in own if change.kind == "move"]
    id, lost = fault.ids
    own = by_concept.get(id, [])
    if fault.kind == "lost replacement":
        return [change for change in own if change.is_retirement]
    if not any(lost in change.new_parents for change in own):
        return []
    if any(change.kind == "add" for change in own):
        return own
    return [change for change in own if change.kind == "move"]


def _reason(connection: DuckDBPyConnection, fault: Fault, concepts: Concepts) -> str:
    if fault.kind == "cycle":
        return f"it would make {describe_cycle(labels_of(connection, fault.ids, concepts))}"
    lost = fault.ids[1]
    role = fault.kind.removeprefix("lost ")
    if not (labels := Queries(connection).column(LOST_LABEL, lost)):
        return f"its {role} {lost} is not in the hierarchy"
    is_obsolete = lost in released_concepts(connection, [lost])
    fate = "is obsolete" if is_obsolete else "is no longer in the release"
    return f"its {role} {labels[0]} ({lost}) {fate}"


def _move_new_children_of_obsolete(
    connection: DuckDBPyConnection, changes: Sequence[Change], released: Concepts
) -> None:
    """The release may have put more children under a concept that the log makes obsolete."""
    applied = [change for change in changes if change.status == "applied"]
    retirements = [change for change in applied if change.is_retirement]
    # They are made last, as an obsolete concept has lost the parents that its children move up to.
    editor = Editor(connection)
    editor.concepts |= replay((change for change in applied if not change.is_retirement), released)
    for retirement in retirements:
        id, heir = retirement.synset_id, retirement.new_value
        if not is_live(editor.find(id)):
            continue
        editor.move_children(id, heir if heir and is_live(editor.find(heir)) else None)
        editor.concepts[id] = apply(retirement, editor[id])
        if moves := editor.take_changes():
            log.append(connection, moves, retirement.acceptance_id)
