"""Keeping a spreadsheet from running the text of a CSV or TSV cell as a formula.

The writer puts an apostrophe before such text and the reader takes it off. Text that already has
apostrophes in that place gains one more, so every value comes back as it went out.
"""

import re

_FORMULA = r"'*(?:[=@\t\r]|[+-](?!\d+(?:\.\d+)?(?:[eE][+-]?\d+)?\Z|\Z))"
_UNGUARDED = re.compile(_FORMULA)
_GUARDED = re.compile("'" + _FORMULA)

FORMULA_STARTS = frozenset("'=@+-\t\r")


def guard(text: str) -> str:
    return "'" + text if _UNGUARDED.match(text) else text


def unguard(text: str) -> str:
    return text[1:] if _GUARDED.match(text) else text
