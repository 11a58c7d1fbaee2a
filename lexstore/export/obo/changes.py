"""Applying the store's changes to the OBO file that it was made from."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any

from lexstore.export.hierarchy import Hierarchy
from lexstore.export.lines import EditedLines
from lexstore.export.obo.drafts import Draft, escaped_id
from lexstore.export.obo.references import References
from lexstore.export.obo.terms import PARENT_TAGS, Style, Term, property_and_value
from lexstore.export.restored_links import warn_of_restored_links
from lexstore.history.change import parent_ids
from lexstore.history.differences import Difference
from lexstore.history.ids import PLAIN_NUMBER
from lexstore.ingest.taxonomies.concepts import Concept
from lexstore.ingest.taxonomies.obo import CONCEPT_KINDS
from lexstore.ingest.taxonomies.obo_syntax import Stanza, stanzas, unquoted
from lexstore.progress import warn

# A file that is kept in order by hand has a few stanzas out of place.
LEAST_SHARE_IN_ORDER = 0.95


def apply_changes(
    file: EditedLines, differences: Sequence[Difference], concepts: Mapping[str, Concept]
) -> None:
    """`concepts` are all those of the store, as they are now."""
    _, *originals = stanzas("", file.text())
    drafts = [(stanza.value("id"), Draft(stanza.kind, stanza)) for stanza in originals]
    style = _style_of([draft for _, draft in drafts], concepts)
    terms = _terms(drafts, style)
    present = Hierarchy(concepts)
    release = present.without(differences)
    references = References(release, present, style)
    stated = [(id, unquoted(link.value)) for id in terms for link in terms[id].stated_parents()]
    warn_of_restored_links(stated, release, present)

    for _, draft in drafts:
        references.update_comments(draft)
    for before, after in differences:
        if after.id not in terms:
            terms[after.id] = Term(after.id, [], style)
        if before is None and (namespace := _inherited_namespace(after, concepts, release)):
            terms[after.id].add("namespace", escaped_id(namespace))
        terms[after.id].update(before or Concept(after.id), after, release.meaning)
    for id in _abandoned_parents(differences, concepts):
        if id not in terms:
            terms[id] = Term(id, [], style)

    for id, term in terms.items():
        if id in release.concepts and not concepts[id].is_obsolete:
            references.update_logical_definition(term)
    for id, draft in drafts:
        references.update_axioms(id, draft)
        draft.write_over_original(file)
    _insert_new_stanzas(file, terms.values(), originals)
    if ids := list(dict.fromkeys(references.removed)):
        warn(
            f"{ids[0]} loses an axiom that named an obsolete term, or a logical definition whose "
            f"genus it is no longer under. Check such terms ({len(ids):,} in all) in the diff."
        )


def _terms(drafts: Iterable[tuple[str, Draft]], style: Style) -> dict[str, Term]:
    by_id = defaultdict(list)
    for id, draft in drafts:
        if draft.kind in CONCEPT_KINDS:
            by_id[id].append(draft)
    return {id: Term(id, own, style) for id, own in by_id.items()}


def _style_of(drafts: Sequence[Draft], concepts: Mapping[str, Concept]) -> Style:
    links = [link for draft in drafts for link in draft.find(*PARENT_TAGS.values())]
    properties = (clause for draft in drafts for clause in draft.find("property_value"))
    notations = [
        value for name, value in map(property_and_value, properties) if name.endswith("notation")
    ]
    return Style(
        concepts,
        has_comments=not links or any("!" in link.value for link in links),
        has_numbers_as_notations=bool(notations) and all(map(PLAIN_NUMBER.fullmatch, notations)),
    )


def _inherited_namespace(
    concept: Concept, concepts: Mapping[str, Concept], release: Hierarchy
) -> str:
    """That of the nearest concept of the release on the way up through first parents."""
    while concept.parents and concept.id not in release.concepts:
        concept = concepts[concept.parents[0].id]
    return concept.scheme


def _abandoned_parents(
    differences: Sequence[Difference], concepts: Mapping[str, Concept]
) -> list[str]:
    """Parents that have lost all their children. One from another ontology then needs a stanza."""
    former = {id for before, _ in differences for id in parent_ids(before)}
    return sorted(former - {id for concept in concepts.values() for id in parent_ids(concept)})


def _insert_new_stanzas(file: EditedLines, terms: Iterable[Term], originals: list[Stanza]) -> None:
    new = [(term.id, draft) for term in terms for draft in term.drafts if not draft.original]
    last_concept = [stanza for stanza in originals if stanza.kind in CONCEPT_KINDS][-1]
    for kind in CONCEPT_KINDS:
        peers = [stanza for stanza in originals if stanza.kind == kind]
        drafts = {id: draft for id, draft in new if draft.kind == kind}
        if order := _order_of([stanza.value("id") for stanza in peers]):
            _insert_in_order(file, drafts, peers, order)
        else:
            for draft in drafts.values():
                file.insert_after((peers or [last_concept])[-1].end, ["", *draft.lines()])


def _insert_in_order(
    file: EditedLines, drafts: Mapping[str, Draft], peers: list[Stanza], order: Callable[[str], Any]
) -> None:
    peers = sorted(peers, key=lambda stanza: order(stanza.value("id")))
    keys = [order(stanza.value("id")) for stanza in peers]
    for id in sorted(drafts, key=order):
        if place := bisect(keys, order(id)):
            file.insert_after(peers[place - 1].end, ["", *drafts[id].lines()])
        else:
            file.insert_after(peers[0].line - 1, [*drafts[id].lines(), ""])


def _order_of(ids: list[str]) -> Callable[[str], Any] | None:
    """The key by which the ids are sorted, if they are."""

    def count_in_order(key: Callable[[str], Any]) -> int:
        return sum(first <= second for first, second in pairwise(map(key, ids)))

    orders: list[Callable[[str], Any]] = [_by_number, str]
    best = max(orders, key=count_in_order)
    return best if ids and count_in_order(best) >= LEAST_SHARE_IN_ORDER * (len(ids) - 1) else None


def _by_number(id: str) -> str:
    """T:9 comes before T:10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(30), id)
