"""Links that say that a concept is somewhere under another, though perhaps not directly."""

from collections.abc import Mapping

from lexstore.ingest.taxonomies.concepts import Concept, Parent, leads_up


def add_implied_links(concepts: Mapping[str, Concept], links: list[tuple[str, Parent]]) -> None:
    """Give each child its ancestor as a parent, unless other links already lead up to it."""
    if not links:
        return
    above = {id: _next_up(each) for id, each in concepts.items()}
    unstated = []
    for child, ancestor in links:
        if ancestor.id not in above[child] and not concepts[child].is_obsolete:
            above[child].add(ancestor.id)
            unstated.append((child, ancestor))
    # In a cycle, the link that is tried first gives way, and that must not depend on the file.
    for child, ancestor in sorted(unstated):
        above[child].remove(ancestor.id)
        if not leads_up(above, child, ancestor.id):
            above[child].add(ancestor.id)
    for child, ancestor in unstated:
        if ancestor.id in above[child]:
            concepts[child].parents.append(ancestor)


def _next_up(concept: Concept) -> set[str]:
    """A link to an obsolete concept leads on only to the one that replaces it."""
    if not concept.is_obsolete:
        return {parent.id for parent in concept.parents}
    return set(concept.replaced_by) if len(concept.replaced_by) == 1 else set()
