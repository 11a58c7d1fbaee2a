"""A stanza whose clauses can be added, rewritten and removed, and the escaping of their values."""

import re
from dataclasses import dataclass

from lexstore.export.lines import EditedLines
from lexstore.ingest.taxonomies.obo_syntax import Clause, Stanza

# The order that OBO 1.4 prescribes for writing a stanza.
TAGS = """
    id is_anonymous name namespace alt_id def comment subset synonym xref builtin property_value
    instance_of is_a intersection_of union_of equivalent_to disjoint_from relationship created_by
    creation_date is_obsolete replaced_by consider
"""
RANKS = {tag: rank for rank, tag in enumerate(TAGS.split())}


@dataclass(eq=False, slots=True)
class DraftClause:
    tag: str
    value: str
    """All that follows the colon, as it is written."""
    original: Clause | None = None

    def __str__(self) -> str:
        return f"{self.tag}: {self.value}"


class Draft:
    """`original` is None for a new stanza."""

    def __init__(self, kind: str, original: Stanza | None = None) -> None:
        self.kind = kind
        self.original = original
        clauses = original.clauses if original else []
        self.clauses = [DraftClause(each.tag, each.value, each) for each in clauses]

    def find(self, *tags: str) -> list[DraftClause]:
        return [clause for clause in self.clauses if clause.tag in tags]

    def add(self, tag: str, value: str) -> None:
        """Put a clause after the others with its tag or, if it is the first, in its due place."""
        earlier = self.find(tag) or [
            clause for clause in self.clauses if RANKS.get(clause.tag, len(RANKS)) < RANKS[tag]
        ]
        place = self.clauses.index(earlier[-1]) + 1 if earlier else 0
        self.clauses.insert(place, DraftClause(tag, value))

    def remove(self, *clauses: DraftClause) -> None:
        self.clauses = [clause for clause in self.clauses if clause not in clauses]

    def lines(self) -> list[str]:
        return [f"[{self.kind}]", *map(str, self.clauses)]

    def write_over_original(self, file: EditedLines) -> None:
        """Edit only the lines that differ, which leaves comments and odd spacing alone."""
        assert self.original, "a new stanza has no lines yet"
        last_line = self.original.line
        if self.kind != self.original.kind:
            file.replace(last_line, last_line, [f"[{self.kind}]"])
        kept = {clause.original for clause in self.clauses}
        for removed in set(self.original.clauses) - kept:
            file.replace(removed.line, removed.end, [])
        for clause in self.clauses:
            if (original := clause.original) is None:
                file.insert_after(last_line, [str(clause)])
                continue
            last_line = original.end
            if (clause.tag, clause.value) != (original.tag, original.value):
                file.replace(original.line, original.end, [str(clause)])


def escaped_id(id: str) -> str:
    return _escaped(r"[\\!{} ]", id)


def escaped_reference(id: str) -> str:
    """An id within the square brackets of a list of cross-references."""
    return _escaped(r'[\\!{} ,\]"]', id)


def escaped_text(text: str) -> str:
    return _escaped(r"[\\!{}]", text)


def in_quotes(text: str) -> str:
    return '"' + _escaped(r'[\\"]', text) + '"'


def _escaped(special: str, text: str) -> str:
    return re.sub(special, r"\\\g<0>", " ".join(text.split()))
