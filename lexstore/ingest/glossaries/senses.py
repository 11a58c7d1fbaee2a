"""What the reader of each published format gives, and how that becomes a table."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from lexstore.errors import LexstoreError
from lexstore.limits import MAX_DEFINITION_CHARACTERS
from lexstore.progress import warn
from lexstore.tabular.grid import Grid
from lexstore.tabular.values import part_of_speech, tidy

ALWAYS_GIVEN = ("term", "definition")


class GlossarySense(NamedTuple):
    line: int
    left_out: str | None = None
    """Why this is no sense to keep, in words that follow 'entries'."""
    sense_id: str | None = None
    term: str | None = None
    pos: str | None = None
    definition: str | None = None
    synonyms: Sequence[str] = ()
    relation: str | None = None
    domain: str | None = None
    example: str | None = None
    parent: str | None = None


def as_grid(name: str, senses: Iterable[GlossarySense], unit: str = "line") -> Grid:
    """Nobody can be asked to mend a published file, so what does not fit is only reported."""
    kept, lines_by_warning = [], defaultdict(list)
    for sense in senses:
        if reason := sense.left_out or _unusable(sense):
            lines_by_warning[f"left out entries {reason}"].append(sense.line)
            continue
        definition = tidy(sense.definition or "")
        if len(definition) > MAX_DEFINITION_CHARACTERS:
            lines_by_warning["cut definitions to the limit on length"].append(sense.line)
        kept.append(
            sense._replace(
                definition=definition[:MAX_DEFINITION_CHARACTERS],
                synonyms=[other for other in map(tidy, sense.synonyms) if other != sense.term],
                example=tidy(sense.example or ""),
            )
        )
    for warning, lines in lines_by_warning.items():
        warn(f"{name}: {warning}: {len(lines):,}. The first is at {unit} {lines[0]}.")
    if not kept:
        raise LexstoreError(f"{name} has no English terms. Check the file.")
    columns = {
        field: pa.array([value or None for value in values])
        for field, values in list(zip(GlossarySense._fields, zip(*kept, strict=True), strict=True))[
            2:
        ]
        if field in ALWAYS_GIVEN or any(values)
    }
    numbers = np.array([sense.line for sense in kept], np.int64)
    return Grid(name, list(columns.values()), numbers, unit, list(columns))


def _unusable(sense: GlossarySense) -> str | None:
    try:
        part_of_speech(sense.pos or "")
    except ValueError:
        return "that are not nouns, verbs, adjectives or adverbs"
    return None if tidy(sense.term or "") else "with no term"
