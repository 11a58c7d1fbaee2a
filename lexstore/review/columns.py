"""The columns of a review sheet, and the formats of their cells."""

import re

SYNSET_COLUMNS = ("synset_id", "synset")
BLANK_COLUMNS = ("accept", "parent", "same_as")
HINT_COLUMNS = ("suggested_parent", "possible_duplicate")
ANSWER_COLUMNS = ("verdict", "synset_definition", "score", "path", "evidence", "phrases")
"""Columns that `place` writes for the reviewer to read. `accept` ignores them."""
DECISION_COLUMNS = ("place", "decided_at")
"""The same, in the sheet that the review app offers."""
CHOICES = {
    "accept": ["yes", "no"],
    "operation": ["attach", "merge"],
    "relation": ["hypernym", "instance_hypernym"],
}
"""The drop-down lists of a workbook."""
SCOPE_COLUMNS = {
    "synonyms": "exact",
    "narrow_synonyms": "narrow",
    "broad_synonyms": "broad",
    "related_synonyms": "related",
}


def parts_of(cell: str, marks: str = "[;|]") -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, re.split(marks, cell)))))


def row_reference(term: str, sense_id: str | None) -> str:
    """The text by which a cell refers to a row, when several rows have the same term."""
    return f"{term} [{sense_id}]"
