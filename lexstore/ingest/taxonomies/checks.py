"""Making sure that a taxonomy's concepts form a hierarchy."""

import re
from collections import Counter
from graphlib import CycleError, TopologicalSorter

from lexstore.errors import LexstoreError
from lexstore.ingest.taxonomies.concepts import Concept, Parent, Taxonomy
from lexstore.limits import MAX_DEFINITION_CHARACTERS, MAX_TERM_CHARACTERS
from lexstore.progress import warn

LINKS_SHOWN = 8


def checked_concepts(taxonomy: Taxonomy) -> list[Concept]:
    """The concepts, and the parents that they have in other vocabularies. A fault is an error."""
    concepts = {concept.id: concept for concept in taxonomy.concepts}
    _check_texts(taxonomy)
    outside = _outside_parents(taxonomy, concepts)
    _check_for_cycles(taxonomy, concepts)
    return [*taxonomy.concepts, *map(Concept, outside)]


def _check_texts(taxonomy: Taxonomy) -> None:
    for concept in taxonomy.concepts:
        longest_label = max(map(len, [concept.label, *concept.synonyms]))
        if longest_label > MAX_TERM_CHARACTERS or concept.definition[MAX_DEFINITION_CHARACTERS:]:
            raise LexstoreError(
                f"{taxonomy.where(concept.id, concept.line)}: a label may have "
                f"{MAX_TERM_CHARACTERS:,} characters and a definition "
                f"{MAX_DEFINITION_CHARACTERS:,}. Shorten that of {concept.id}."
            )
    if unnamed := [concept for concept in taxonomy.concepts if not concept.label]:
        warn(
            f"{taxonomy.where(unnamed[0].id, unnamed[0].line)}: {unnamed[0].id} has no label. "
            f"Such concepts ({len(unnamed):,} in all) go by their ids."
        )


def _outside_parents(taxonomy: Taxonomy, concepts: dict[str, Concept]) -> list[str]:
    """A published file may well point into another vocabulary, but not at a gap in its own."""
    absent = [p for concept in concepts.values() for p in concept.parents if p.id not in concepts]
    if obsolete := [parent for parent in absent if parent.id in taxonomy.reserved_ids]:
        warn(
            f"{_parent_at(taxonomy, obsolete[0])} is obsolete. Links to such parents "
            f"({len(obsolete):,} in all) are not part of the hierarchy."
        )
    if not (outside := [parent for parent in absent if parent.id not in taxonomy.reserved_ids]):
        return []
    [(own, _)] = Counter(map(_namespace, concepts)).most_common(1)
    for parent in outside:
        if not taxonomy.has_imports and _namespace(parent.id) in ("", own):
            raise LexstoreError(
                f"{_parent_at(taxonomy, parent)} is not in the file. Correct it, or add it."
            )
    ids = list(dict.fromkeys(parent.id for parent in outside))
    warn(
        f"{_parent_at(taxonomy, outside[0])} is not described in this file. "
        f"Such parents ({len(ids):,} in all) are roots that go by their ids."
    )
    return ids


def _check_for_cycles(taxonomy: Taxonomy, concepts: dict[str, Concept]) -> None:
    # No cycle passes through a leaf, and most concepts are leaves.
    inner = dict.fromkeys(p.id for concept in concepts.values() for p in concept.parents)
    graph = {id: [parent.id for parent in concepts[id].parents] for id in inner if id in concepts}
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        cycle = [concepts[id] for id in reversed(error.args[1])]
        link = next(parent for parent in cycle[0].parents if parent.id == cycle[1].id)
        labels = [concept.label or concept.id for concept in cycle]
        labels[LINKS_SHOWN:-1] = ["…"] * bool(labels[LINKS_SHOWN:-1])
        raise LexstoreError(
            f"{taxonomy.where(cycle[0].id, link.line)}: this makes a cycle: "
            f"{' under '.join(labels)}. Remove one of these links."
        ) from None


def _parent_at(taxonomy: Taxonomy, parent: Parent) -> str:
    return f"{taxonomy.where(parent.id, parent.line)}: the parent {parent.id}"


def _namespace(id: str) -> str:
    """The host of a URI, or the prefix of an id such as ENVO:00002011."""
    found = re.match(r"\w+://[^/]*|[^:]*:", id)
    return found[0] if found else ""
