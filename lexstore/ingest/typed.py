"""Values typed as arguments, under the same rules as the cells of a table."""

from collections.abc import Callable, Sequence

from lexstore.errors import LexstoreError
from lexstore.ingest.tables import values

MAX_TOP = 200_000


def typed_word(field: str, text: str) -> str:
    if not (word := _parsed(f"The {field}", values.term, text)):
        raise LexstoreError(f"The {field} is empty. Give a word or a phrase.")
    return word


def typed_definition(text: str | None) -> str | None:
    return _parsed("The definition", values.definition, text)


def typed_pos(text: str | None) -> str | None:
    return _parsed("The part of speech", values.part_of_speech, text)


def typed_names(names: str | Sequence[str] | None) -> list[str]:
    """Names may come singly, in a list, or joined by commas."""
    joined = names if isinstance(names, str) else ",".join(names or ())
    return [name.strip().lower() for name in joined.split(",") if name.strip()]


def typed_count(top: int) -> int:
    if top < 1:
        raise LexstoreError(f"--top {top} would leave no rows. Ask for 1 or more.")
    return min(top, MAX_TOP)


def _parsed(subject: str, parse: Callable[[str], str | None], text: str | None) -> str | None:
    if text is None:
        return None
    tidied = values.tidy(str(text).encode(errors="replace").decode())
    try:
        return parse(tidied) if tidied else None
    except ValueError as error:
        raise LexstoreError(f"{subject} {error}.") from error
