"""Links that were left out of the store as they made a cycle, and that no longer make one."""

from collections.abc import Iterable

from lexstore.export.hierarchy import Hierarchy
from lexstore.history.change import parent_ids
from lexstore.progress import warn


def warn_of_restored_links(
    stated: Iterable[tuple[str, str]], release: Hierarchy, present: Hierarchy
) -> None:
    """`stated` has the child and the parent of each link in the file. The export keeps them."""
    restored = []
    for id, written_id in stated:
        if id not in release.concepts or present.concepts[id].is_obsolete:
            continue
        former_id = release.meaning(written_id)
        if former_id in parent_ids(release.concepts[id]) or not release.is_under(former_id, id):
            continue
        child, parent = present.concepts[id], present.concepts[present.meaning(former_id)]
        if parent.is_obsolete or parent.id in (id, *parent_ids(child)):
            continue
        if not present.is_under(parent.id, id):
            restored.append(f"{child.label} [{id}] under {parent.label} [{parent.id}]")
    if restored:
        warn(
            "After your changes, these links of the file no longer make a cycle, so the export "
            f"has them and the store does not: {'; '.join(restored)}. To remove one, ingest the "
            "export and move its concept."
        )
