"""What a taxonomy's reader hands over, whichever format it read."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple


class Parent(NamedTuple):
    id: str
    line: int = 0
    is_instance: bool = False


@dataclass(slots=True)
class Concept:
    id: str
    label: str = ""
    definition: str = ""
    synonyms: list[str] = field(default_factory=list)
    examples: list[str] = field(default_factory=list)
    parents: list[Parent] = field(default_factory=list)
    line: int = 0


@dataclass(frozen=True)
class Taxonomy:
    """`concepts` leaves out the obsolete ones, whose ids are among the `reserved_ids`."""

    format: str
    concepts: list[Concept]
    where: Callable[[str, int], str]
    """The file and line of an id, given the line that was noted with it. RDF parsers note none."""
    reserved_ids: frozenset[str] = frozenset()
    has_imports: bool = False
    title: str = ""
    version: str = ""
    license: str = ""
