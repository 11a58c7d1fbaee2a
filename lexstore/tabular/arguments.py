"""Values typed as arguments, under the same rules as the cells of a table."""

import math
from collections.abc import Callable, Sequence
from numbers import Number
from pathlib import Path

from lexstore.db.location import PathLike
from lexstore.errors import LexstoreError
from lexstore.tabular import values

MAX_TOP = 200_000


def parse_text(value: object) -> str:
    """A word or id as text. None and NaN give '', and a result object gives its synset id."""
    if isinstance(value, str):
        return value
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if hasattr(value, "synset_id"):
        return parse_text(value.synset_id)
    if isinstance(value, Number):
        return str(value)
    raise LexstoreError(
        f"Give a word or an id as text, not as {type(value).__name__}. For many, use the method "
        "whose name ends in _batch."
    )


def parse_path(path: PathLike) -> Path:
    return Path(path).expanduser()


def parse_numbers(numbers: int | Sequence[int]) -> list[int]:
    return list(numbers) if isinstance(numbers, Sequence) else [numbers]


def parse_word(field: str, text: str) -> str:
    if not (word := _parsed(f"The {field}", values.term, text)):
        raise LexstoreError(f"The {field} is empty. Give a word or a phrase.")
    return word


def parse_definition(text: str | None) -> str | None:
    return _parsed("The definition", values.definition, text)


def parse_context(text: str) -> str:
    return _parsed("The context", str, text) or ""


def parse_pos(text: str | None) -> str | None:
    return _parsed("The part of speech", values.part_of_speech, text)


def parse_names(names: str | Sequence[str] | None) -> list[str]:
    """Names may come singly, in a list, or joined by commas."""
    if not isinstance(names, str):
        return [name for each in names or () for name in parse_names(each)]
    return [name.strip().lower() for name in names.split(",") if name.strip()]


def parse_top(top: int) -> int:
    if top < 1:
        raise LexstoreError(f"`top={top}` would leave no rows. Ask for 1 or more.")
    return min(top, MAX_TOP)


def _parsed(subject: str, parse: Callable[[str], str | None], text: str | None) -> str | None:
    if text is None:
        return None
    tidied = values.tidy(parse_text(text).encode(errors="replace").decode())
    try:
        return parse(tidied) if tidied else None
    except ValueError as error:
        raise LexstoreError(f"{subject} {error}.") from error
