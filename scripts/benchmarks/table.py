"""The rows that the benchmarks print."""

import math
from typing import NamedTuple

from benchmarks.timing import Process, Work, seconds

HEADING = """\
| Work | Command | Python | SQL | Beside the command | Beside Python and SQL |
|---|--:|--:|--:|---|---|"""

Side = Work | float | None
"""Work to time, seconds already measured, or nothing."""


class Peer(NamedTuple):
    """Its seconds as a whole process, and for the work alone once everything is loaded."""

    name: str
    process: float = math.inf
    loaded: float = math.inf


def row(
    work: str,
    *peers: Peer,
    command: Side = None,
    python: Side = None,
    sql: Side = None,
    repeat: int = 3,
    memory: bool = False,
) -> None:
    """Each time, and how many times faster it is than the fastest peer in the like setting."""
    cold = min((peer.process, peer.name) for peer in peers)
    warm = min((peer.loaded, peer.name) for peer in peers)
    cells = [
        _cell(side, rival, repeat)
        for side, (rival, _) in ((command, cold), (python, warm), (sql, warm))
    ]
    if memory and isinstance(command, Process):
        cells[0] += f", {command.megabytes:,} MB"
    for (duration, name), is_used in ((cold, cells[0]), (warm, cells[1] or cells[2])):
        cells.append(f"{name}, {shown(duration)}" if is_used and duration < math.inf else "")
    print(f"| {work} | {' | '.join(cells)} |", flush=True)


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"


def shown(duration: float) -> str:
    return f"{duration * 1000:.3g} ms" if duration < 0.9995 else f"{duration:.3g} s"


def _cell(side: Side, rival: float, repeat: int) -> str:
    if side is None:
        return ""
    own = seconds(side, repeat) if callable(side) else side
    times = f" ({float(f'{rival / own:.2g}'):,g}\N{MULTIPLICATION SIGN})"
    return shown(own) + times * (rival < math.inf)
