"""Rows of `change_log`, and finding those that lead from one state of a concept to another."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from .records import Record, form_of, spellings

ANNOTATIONS = ("domain", "domain_id", "notation")


@dataclass(slots=True)
class Change:
    kind: str
    synset_id: str
    old_value: str | None = None
    new_value: str | None = None
    qualifier: str | None = None
    old_parents: list[str] = field(default_factory=list)
    new_parents: list[str] = field(default_factory=list)
    pos: str | None = None
    definition: str | None = None
    acceptance_id: int | None = None
    status: str = "applied"
    reason: str | None = None


def changes_of_sql(release: Mapping[str, Record], ingested: Mapping[str, Record]) -> list[Change]:
    """The edits that made the ingested rows differ from the file."""
    changes: list[Change] = []
    for id, record in ingested.items():
        changes += changes_between(release[id], record) if id in release else addition(record)
    for id, record in release.items():
        if id not in ingested and not record.is_obsolete:
            changes.append(Change("make obsolete", id, old_value=record.label))
    return changes


def addition(record: Record) -> Iterator[Change]:
    relation = next(iter(record.parents.values()), "hypernym")
    parents = {id: relation for id, own in record.parents.items() if own == relation}
    yield Change(
        "add",
        record.id,
        new_value=record.label,
        qualifier=relation,
        new_parents=list(parents),
        pos=record.pos,
        definition=record.definition or None,
    )
    added = Record(record.id, record.pos, record.label, record.definition, parents=parents)
    yield from changes_between(added, record)


def changes_between(before: Record, after: Record) -> Iterator[Change]:
    id = after.id
    if before.label != after.label:
        yield Change("relabel", id, before.label, after.label)
    if before.definition != after.definition:
        yield Change("redefine", id, before.definition or None, after.definition or None)
    yield from _moves(id, before.parents, after.parents)

    old_words, new_words = _synonyms(before, after.label), _synonyms(after, after.label)
    for word in _missing(old_words, new_words):
        yield Change("remove synonym", id, old_value=word)
    for word in _missing(new_words, old_words):
        yield Change("add synonym", id, new_value=word, qualifier="exact")
    for example in _missing(before.examples, after.examples):
        yield Change("remove example", id, old_value=example)
    for example in _missing(after.examples, before.examples):
        yield Change("add example", id, new_value=example)

    for name in ANNOTATIONS:
        old, new = before.annotations.get(name), after.annotations.get(name)
        if old != new:
            yield Change("annotate", id, old, new, qualifier=name)


def _moves(id: str, before: Mapping[str, str], after: Mapping[str, str]) -> Iterator[Change]:
    """One change has one relation, so links of both relations take a change each."""
    left = [parent for parent, relation in before.items() if after.get(parent) != relation]
    joined: dict[str, list[str]] = {}
    for parent, relation in after.items():
        if before.get(parent) != relation:
            joined.setdefault(relation, []).append(parent)
    if left and not joined:
        joined["hypernym"] = []
    for relation, parents in joined.items():
        yield Change("move", id, qualifier=relation, old_parents=left, new_parents=parents)
        left = []


def _synonyms(record: Record, label: str) -> list[str]:
    """Its distinct synonyms. A label displaces the synonym of the same form."""
    return [word for form, word in spellings(record.synonyms).items() if form != form_of(label)]


def _missing(texts: list[str], others: list[str]) -> list[str]:
    return [text for text in dict.fromkeys(texts) if text not in others]
