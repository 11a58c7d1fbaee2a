"""Timing a function, a loop of calls or a whole process."""

import gc
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from timeit import timeit
from typing import Any

Work = Callable[[], object]

# Work that takes longer than this is timed once.
SECONDS_WORTH_REPEATING = 3

# A child's peak memory counts its parent's, so a small process in between takes the measurements.
LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
sys.exit(status)
"""


@dataclass
class Process:
    """A whole process as work to time. A run leaves its peak memory and its standard error."""

    arguments: list[str]
    megabytes: int = 0
    notes: str = ""

    def __call__(self) -> float:
        command = [sys.executable, "-S", "-c", LAUNCHER, *self.arguments]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode:
            raise SystemExit(f"{' '.join(self.arguments)} failed:\n{done.stderr}")
        duration, peak = done.stdout.split()
        self.megabytes = int(peak) // (1 << 20 if sys.platform == "darwin" else 1 << 10)
        self.notes = done.stderr
        return float(duration)


def python(*arguments: object) -> Process:
    return Process([sys.executable, *map(str, arguments)])


def seconds(work: Work, repeat: int = 3) -> float:
    """The shortest of some runs, which is the one least disturbed by the rest of the machine."""
    times: list[float] = []
    while len(times) < repeat and min(times, default=0) < SECONDS_WORTH_REPEATING:
        times.append(work() if isinstance(work, Process) else timeit(work, gc.enable, number=1))
    return min(times)


def per_call(function: Callable[..., object], calls: Sequence[Sequence[Any]]) -> float:
    """The mean seconds of the calls but the first two, which load and plan what the rest need.

    The loop runs once, as lexstore and its peers both keep answers.
    """
    for arguments in calls[:2]:
        function(*arguments)
    return seconds(lambda: [function(*arguments) for arguments in calls[2:]], 1) / len(calls[2:])
