"""The names of columns and sheets, as people write them."""

import os
import re
import unicodedata
from collections.abc import Iterable


def name_key(name: str) -> str:
    """What 'Part of speech', 'part_of_speech' and 'PartOfSpeech:' have in common."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKD", name)).casefold()


def distinct_names(names: Iterable[str]) -> list[str]:
    """Number each repeat of a name. Case is ignored, as SQL ignores it."""
    distinct: dict[str, str] = {}
    for name in names:
        candidate, number = name, 1
        while candidate.casefold() in distinct:
            number += 1
            candidate = f"{name}_{number}"
        distinct[candidate.casefold()] = candidate
    return list(distinct.values())


def split_sheet(source: str | os.PathLike[str]) -> tuple[str, str | None]:
    """`book.xlsx#Terms` is the sheet Terms of book.xlsx."""
    path = os.fspath(source)
    found = re.fullmatch(r"(.*\.xls[xm])#(.+)", path, re.IGNORECASE)
    return (found[1], found[2]) if found else (path, None)
