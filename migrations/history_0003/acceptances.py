"""Turning the entries of older acceptances into changes.

An acceptance's changes are the difference that its entries made to each concept. Since an undo
simply deleted entries, those that remain may pass through a state that never was, such as a word
merged into a concept that nothing adds. Such a state makes no change.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from operator import attrgetter

from .changes import Change, addition, changes_between
from .entries import Entry
from .numbering import in_order_of_senses
from .records import Record, form_of, spellings


class History:
    """`changes` lead from the `ingested` concepts to `concepts`, the ones that they touch."""

    def __init__(
        self, ingested: Mapping[str, Record], entries: Sequence[Entry], is_taxonomy: bool
    ) -> None:
        self._ingested = ingested
        self._latest: dict[str, Entry] = {}
        self._senses: dict[str, dict[str, Entry]] = defaultdict(dict)
        self._owners: dict[str, str | None] = {}
        self.concepts: dict[str, Record] = {}
        self.changes: list[Change] = []
        for acceptance_id, made in groupby(entries, attrgetter("acceptance_id")):
            for change in self._accept(list(made)):
                change.acceptance_id = acceptance_id
                self.changes.append(change)
        if not is_taxonomy:
            senses = (entry for id in self._senses for entry in self._senses_of(id))
            self.changes = in_order_of_senses(self.changes, senses)
        self.changes += self._changes_that_cannot_apply()

    def _accept(self, entries: Sequence[Entry]) -> list[Change]:
        touched: list[str] = []
        left: list[str] = []
        claims: dict[str, list[str]] = defaultdict(list)
        for entry in entries:
            before = self._latest.pop(entry.serial, None)
            if before:
                del self._senses[before.synset_id][entry.serial]
                left.append(before.synset_id)
            if entry.operation != "withdraw":
                self._latest[entry.serial] = entry
                self._senses[entry.synset_id][entry.serial] = entry
                touched.append(entry.synset_id)
                claims[entry.synset_id] += _claimed_words(entry, before)

        changes = []
        for id in dict.fromkeys([*touched, *left]):
            made = list(self._update(id))
            changes += [*made, *self._repeated_claims(id, claims[id], made)]
        return changes

    def _senses_of(self, id: str) -> list[Entry]:
        """The sense that a synset was made for, if any, and then those merged into it."""
        senses = self._senses[id].values()
        return sorted(senses, key=lambda entry: (not entry.is_concept, entry.first_accepted))

    def _update(self, id: str) -> Iterator[Change]:
        """Bring a concept to the state that its senses now give it."""
        senses = self._senses_of(id)
        owner = senses[0] if senses and senses[0].is_concept and id not in self._ingested else None
        before = self.concepts.pop(id, None) or self._ingested.get(id)
        serial = owner.serial if owner else None
        if before and self._owners.get(id) != serial:
            yield Change("withdraw", id, old_value=before.label)
            before = None
        self._owners[id] = serial

        if own := owner.as_record() if owner else self._ingested.get(id):
            after = _with_merged(own, [entry for entry in senses if not entry.is_concept])
            self.concepts[id] = after
            if before and owner and _are_reordered(before.parents, after.parents):
                yield Change(
                    "move",
                    id,
                    qualifier=owner.relation,
                    old_parents=list(before.parents),
                    new_parents=list(after.parents),
                )
                before = replace(before, parents=after.parents)
            yield from changes_between(before, after) if before else addition(after)

    def _repeated_claims(self, id: str, words: list[str], made: list[Change]) -> Iterator[Change]:
        """A merged word that another sense has brought already is logged again.

        It then stays when the other sense is undone.
        """
        if id not in self.concepts:
            return
        own = self._ingested.get(id) or Record(id, label=self.concepts[id].label)
        added = [change.new_value or "" for change in made if change.kind == "add synonym"]
        known = spellings([own.label, *own.synonyms, *added])
        for form, word in spellings(words).items():
            if form not in known:
                yield Change("add synonym", id, new_value=word, qualifier="exact")

    def _changes_that_cannot_apply(self) -> Iterator[Change]:
        """Those of the senses that are accepted now, but have no synset of their own to be in."""
        for entry in self._latest.values():
            id = entry.synset_id
            changes: Iterable[Change] = ()
            if entry.is_concept and self._owners[id] != entry.serial:
                changes, reason = addition(entry.as_record()), "another concept has its id"
            elif id not in self.concepts:
                bare = Record(id)
                changes = changes_between(bare, _with_merged(bare, [entry]))
                reason = "its concept was deleted in SQL"
            for change in changes:
                yield replace(
                    change, acceptance_id=entry.acceptance_id, status="waiting", reason=reason
                )


def _claimed_words(entry: Entry, before: Entry | None) -> list[str]:
    """The words that an entry merges into a synset, unless its sense had them there already."""
    if entry.is_concept:
        return []
    if before is None or before.synset_id != entry.synset_id:
        return entry.words
    earlier = spellings(before.words)
    return [word for word in entry.words if form_of(word) not in earlier]


def _are_reordered(before: Mapping[str, str], after: Mapping[str, str]) -> bool:
    """Whether a move must name the parents that stay too, to give them their new order.

    The order matters, as a concept takes its category from its first parent. Parents that join
    take the place of the first that leaves, or else come last.
    """
    staying = [id for id, relation in before.items() if after.get(id) == relation]
    joining = [id for id in after if id not in staying]
    place = next((n for n, id in enumerate(before) if id not in staying), len(before))
    return [*staying[:place], *joining, *staying[place:]] != list(after)


def _with_merged(record: Record, merged: Sequence[Entry]) -> Record:
    words = [word for entry in merged for word in entry.words]
    examples = [example for entry in merged for example in entry.examples]
    _, *synonyms = spellings([record.label, *record.synonyms, *words]).values()
    return replace(
        record, synonyms=synonyms, examples=list(dict.fromkeys([*record.examples, *examples]))
    )
