"""Keeping a spreadsheet from running the text of a CSV or TSV cell as a formula.

The writer puts an apostrophe before such text and the reader takes it off. Text that already has
apostrophes in that place gains one more, so every value comes back as it went out.
"""

import re

FORMULA = re.compile(r"'*(?:[=@\t\r]|[+-](?!\d+(?:\.\d+)?(?:[eE][+-]?\d+)?\Z|\Z))")


def guard_all(texts: list[str]) -> list[str]:
    # One search of the whole column is far quicker than a match for each text.
    if not re.search("\0['=@+\t\r-]", "\0" + "\0".join(texts)):
        return texts
    return ["'" + text if FORMULA.match(text) else text for text in texts]


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text
