"""The columns that make a review sheet of a batch's answers."""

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


def form_of(term: str) -> str:
    """The spelling by which terms are compared."""
    return term.lower().replace("_", " ")


def row_reference(term: str, sense_id: str | None) -> str:
    """How a cell names a row whose term another row has too."""
    return f"{term} [{sense_id}]"
