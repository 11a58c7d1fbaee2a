"""What changed between the table and the store, in the terms that each layout needs."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from graphlib import TopologicalSorter

from lexstore.export.hierarchy import Hierarchy
from lexstore.export.table.sheet import Steps
from lexstore.history.change import parent_ids
from lexstore.history.differences import Difference
from lexstore.ingest.taxonomies.concepts import Concept


class Edits:
    def __init__(self, concepts: Mapping[str, Concept], differences: Sequence[Difference]) -> None:
        self.concepts = concepts
        self.differences = differences
        self.release = Hierarchy(concepts).without(differences)
        self._paths: dict[str, list[Steps]] = {}

    def labels(self, steps: Steps) -> tuple[str, ...]:
        return tuple(self.concepts[id].label for id in steps)

    @cached_property
    def with_new_paths(self) -> set[str]:
        """The concepts that are new, moved, relabelled or obsolete, and all that are below them."""
        children = defaultdict(list)
        for id, concept in self.concepts.items():
            for parent in concept.parents:
                children[parent.id].append(id)
        found: set[str] = set()
        level = {after.id for before, after in self.differences if _place(before) != _place(after)}
        while level:
            found |= level
            level = {child for id in level for child in children[id]} - found
        return found

    def paths(self, id: str) -> list[Steps]:
        """Every way down from a root to the concept. The first goes through first parents."""
        if id not in self._paths:
            above = [
                path for parent in parent_ids(self.concepts[id]) for path in self.paths(parent)
            ]
            self._paths[id] = [(*path, id) for path in above or [()]]
        return self._paths[id]

    def is_unique_label(self, id: str) -> bool:
        """Whether a reader could take the concept's label for no other concept."""
        label = self.concepts[id].label
        return self._label_counts[label] == 1 and (label == id or label not in self.concepts)

    @cached_property
    def _label_counts(self) -> Counter[str]:
        return Counter(concept.label for concept in self.concepts.values())


def first_path(concepts: Mapping[str, Concept], id: str) -> Steps:
    steps = [id]
    while parents := concepts[steps[-1]].parents:
        steps.append(parents[0].id)
    return tuple(reversed(steps))


def shape(concepts: Mapping[str, Concept]) -> Counter[int]:
    """Equal for two hierarchies that differ only in their ids, which a table need not have."""
    graph = {id: parent_ids(concept) for id, concept in concepts.items()}
    numbers: dict[str, int] = {}
    for id in TopologicalSorter(graph).static_order():
        concept = concepts[id]
        above = frozenset(numbers[parent] for parent in graph[id])
        numbers[id] = hash((concept.label, concept.definition, concept.is_obsolete, above))
    return Counter(
        hash((numbers[id], *map(numbers.get, concept.replaced_by)))
        for id, concept in concepts.items()
    )


def _place(concept: Concept | None) -> tuple[str, list[str], bool] | None:
    return (concept.label, parent_ids(concept), concept.is_obsolete) if concept else None
