"""Refusing a hierarchy that is too deep, before its closure is computed.

The closure's memory grows with the cube of the depth: a chain of 1,000 synsets takes gigabytes.
"""

from collections import defaultdict
from collections.abc import Iterator

from duckdb import DuckDBPyConnection

from lexstore.db.connect import first_row
from lexstore.errors import LexstoreError
from lexstore.limits import MAX_DEPTH

HAS_DEPTHS = "from duckdb_tables() where table_name = 'synset_depths'"
# Most synsets are leaves, and one child of each parent stands for all of them.
UPPER_LINKS = """
    with links as (
        select source_id, target_id from relations
        where relation in ('hypernym', 'instance_hypernym')
    )
    from links where source_id in (select target_id from links)
    union
    select min(source_id), target_id from links group by target_id
    order by all
"""


def check_depth(connection: DuckDBPyConnection, changed_synsets: int | None = None) -> None:
    """Raise if a synset is now too far below a root. Call this before synset_depths is refreshed.

    `changed_synsets` is how many synsets may have new ancestors, if not all may.
    """
    is_recorded = changed_synsets is not None or first_row(connection, HAS_DEPTHS)
    depth_before = _recorded_depth(connection) if is_recorded else 0
    # A store from before there was a limit may stay as deep as it is.
    limit = max(MAX_DEPTH, depth_before)
    if changed_synsets is not None and depth_before + changed_synsets <= limit:
        return

    parents = defaultdict(list)
    for child, parent in connection.execute(UPPER_LINKS).fetchall():
        parents[child].append(parent)
    for synset_id, depth in _depths(parents):
        if depth > limit:
            raise _refusal(connection, synset_id, limit)


def _depths(parents: dict[str, list[str]]) -> Iterator[tuple[str, int]]:
    """Each synset and the links on its longest way up, parents first. Cycles are cut."""
    depths: dict[str, int] = {}
    seen = set()
    stack = list(parents)
    while stack:
        synset_id = stack[-1]
        own_parents = parents.get(synset_id, [])
        if synset_id not in seen:
            seen.add(synset_id)
            stack += [parent for parent in own_parents if parent not in seen]
            continue
        stack.pop()
        if synset_id not in depths:
            through_parents = [depths[parent] + 1 for parent in own_parents if parent in depths]
            depths[synset_id] = max(through_parents, default=0)
            yield synset_id, depths[synset_id]


def _recorded_depth(connection: DuckDBPyConnection) -> int:
    (depth,) = first_row(connection, "select max(max_depth) from synset_depths") or ()
    return int(depth or 0)


def _refusal(connection: DuckDBPyConnection, synset_id: str, limit: int) -> LexstoreError:
    (name,) = first_row(connection, "select min(name) from synsets where id = ?", synset_id) or ()
    return LexstoreError(
        f"{name or synset_id} would be more than {limit} links below a root, which is the limit, "
        "so nothing was changed. Check the parents above it: a list in which each row names the "
        "row before as its parent is one long chain."
    )
