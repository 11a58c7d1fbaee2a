"""The columns that make a review sheet of a batch's answers, and how their cells are written."""

import re

SYNSET_COLUMNS = ("synset_id", "synset")
BLANK_COLUMNS = ("accept", "parent", "same_as")
HINT_COLUMNS = ("suggested_parent", "possible_duplicate")
ANSWER_COLUMNS = ("verdict", "synset_definition", "score", "path", "evidence", "phrases")
"""What `place` writes only to be read by a person."""
CHOICES = {
    "accept": ["yes", "no"],
    "operation": ["attach", "merge"],
    "relation": ["hypernym", "instance_hypernym"],
}
"""The drop-down lists of a workbook."""
NUMBER = re.compile(r"([0-9]{1,18})(_[0-9_]*)?")
"""An id that is a mere number. The senses of a numbered entry 7 are 7_1, 7_2 and so on."""


def form_of(term: str) -> str:
    """The spelling by which terms are compared."""
    return term.lower().replace("_", " ")


def parts_of(cell: str, marks: str = "[;|]") -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, re.split(marks, cell)))))


def row_reference(term: str, sense_id: str | None) -> str:
    """How a cell names a row whose term another row has too."""
    return f"{term} [{sense_id}]"
