"""What one would write with other libraries.

A task is a function that takes its settings and loads what it needs. It returns a function from
rows to their answers.
"""

from collections.abc import Callable, Sequence
from itertools import starmap

Rows = Sequence[Sequence[str]]
Task = Callable[[Rows], Sequence[object]]


def row_by_row(answer: Callable[..., object]) -> Task:
    return lambda rows: list(starmap(answer, rows))
