"""Deciding, for a new release, which changes it contains, which still apply, and which wait."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from lexstore.history.change import Change, Status, form_of, parent_ids, replay, starts_from
from lexstore.ingest.taxonomies.concepts import Concept

Key = TypeVar("Key", bound=Hashable)

CONFLICTS = {
    "relabel": "the release has given it another label",
    "redefine": "the release has given it another definition",
    "move": "the release has moved it elsewhere",
    "translate": "the release has given it another text in that language",
}


def with_statuses(changes: Sequence[Change], released: Concept | None) -> list[Change]:
    """One concept's unpublished changes, each with its status in a release that has `released`."""
    is_ours = any(change.kind == "add" for change in changes)
    ends_obsolete = any(change.is_retirement for change in changes)
    if released is None and is_ours:
        return marked(changes, "applied")
    if released is None and not ends_obsolete:
        return marked(changes, "waiting", "the release no longer has it")
    if released is None or (released.is_obsolete and (is_ours or ends_obsolete)):
        return marked(changes, "published")
    if released.is_obsolete:
        return marked(changes, "waiting", "the release has made it obsolete")
    if is_ours:
        last_add = max(n for n, change in enumerate(changes) if change.kind == "add")
        published, later = changes[: last_add + 1], changes[last_add + 1 :]
        return marked(published, "published") + with_statuses(later, released)
    groups = grouped(changes, lambda change: change.subject).values()
    return [change for group in groups for change in _of_one_subject(group, released)]


def is_reverted(change: Change, earlier: Concept | None, new: Concept | None) -> bool:
    """Whether the earlier release had a published change, and the new one is as before it."""
    if earlier is None:
        return False
    if change.kind == "add":
        return new is None and not earlier.is_obsolete
    if new is None or change.kind == "withdraw":
        return False
    if change.is_retirement:
        return earlier.is_obsolete and not new.is_obsolete
    is_lost = _contains(earlier, [change]) and not _contains(new, [change])
    return is_lost and not new.is_obsolete and starts_from(change, new)


def marked(changes: Iterable[Change], status: Status, reason: str | None = None) -> list[Change]:
    return [replace(change, status=status, reason=reason) for change in changes]


def grouped(changes: Iterable[Change], key: Callable[[Change], Key]) -> dict[Key, list[Change]]:
    groups = defaultdict(list)
    for change in changes:
        groups[key(change)].append(change)
    return groups


def _of_one_subject(changes: Sequence[Change], released: Concept) -> Iterator[Change]:
    """The release may have been exported after any of these changes, and so hold the first few."""
    first = changes[0]
    if first.kind == "withdraw":
        yield from marked(changes, "waiting", "the release has it, so it can only be made obsolete")
        return
    contained = 0
    if _contains(released, [first]) or not starts_from(first, released):
        counts = range(len(changes), 0, -1)
        contained = next((n for n in counts if _contains(released, changes[:n])), 0)
    yield from marked(changes[:contained], "published")
    if rest := changes[contained:]:
        if starts_from(rest[0], released):
            yield from marked(rest, "applied")
        else:
            yield from marked(rest, "waiting", CONFLICTS[first.kind])


def _contains(released: Concept, changes: Sequence[Change]) -> bool:
    """Whether making these changes would leave the release's concept as it is."""
    after = replay(changes, {released.id: released})[released.id]
    if after is None or _content(after) != _content(released):
        return False
    # The editors may publish a new synonym with another scope than the user gave it.
    is_new_scope = any(change.kind == "add synonym" and change.old_value for change in changes)
    return not is_new_scope or after.synonym_scopes == released.synonym_scopes


def _content(concept: Concept) -> tuple[object, ...]:
    return (
        concept.label,
        " ".join(concept.definition.split()),
        set(parent_ids(concept)),
        set(map(form_of, concept.synonyms)),
        set(concept.examples),
        set(concept.translations),
        concept.is_obsolete,
    )
