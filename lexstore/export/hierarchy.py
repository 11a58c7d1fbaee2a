"""Concepts as a release has them, or as they are now, and what exporters ask about their links."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from lexstore.history.differences import Difference
from lexstore.ingest.taxonomies.concepts import Concept, leads_up


class Hierarchy:
    def __init__(self, concepts: Mapping[str, Concept]) -> None:
        self.concepts = concepts

    def without(self, differences: Sequence[Difference]) -> "Hierarchy":
        """The release, if this is the present hierarchy."""
        earlier = {after.id: before for before, after in differences}
        concepts = {id: earlier.get(id, concept) for id, concept in self.concepts.items()}
        return Hierarchy({id: concept for id, concept in concepts.items() if concept})

    @cached_property
    def _above(self) -> dict[str, set[str]]:
        return {id: {parent.id for parent in each.parents} for id, each in self.concepts.items()}

    def meaning(self, id: str) -> str:
        """The end of the chain of single replacements that starts at this id."""
        passed = set()
        while (concept := self.concepts.get(id)) and concept.is_obsolete and id not in passed:
            passed.add(id)
            if len(set(concept.replaced_by)) == 1:
                id = concept.replaced_by[0]
        return id

    def is_under(self, id: str, ancestor: str) -> bool:
        return leads_up(self._above, id, ancestor)

    def has_second_way_up(self, id: str, parent: str) -> bool:
        return any(self.is_under(other, parent) for other in self._above[id] - {parent})
