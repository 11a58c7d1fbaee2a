"""Links that say that a concept is somewhere under another, though perhaps not directly."""

from collections.abc import Mapping

from lexstore.ingest.taxonomies.concepts import Concept, Parent, leads_up


def add_implied_links(concepts: Mapping[str, Concept], links: list[tuple[str, Parent]]) -> None:
    """Give each child its ancestor as a parent, unless other links already lead up to it."""
    if not links:
        return
    above = {id: {parent.id for parent in each.parents} for id, each in concepts.items()}
    unstated = []
    for child, ancestor in links:
        if ancestor.id not in above[child]:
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
