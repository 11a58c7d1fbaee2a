"""What a change to one term does to the stanzas of others: their axioms and their comments."""

import re

from lexstore.export.hierarchy import Hierarchy
from lexstore.export.obo.drafts import Draft, DraftClause, escaped_id
from lexstore.export.obo.terms import LOGICAL_TAGS, PARENT_TAGS, Style, Term, is_conditional
from lexstore.ingest.taxonomies.obo_syntax import split_comment, split_value, unquoted

AXIOM_TAGS = (*LOGICAL_TAGS, "domain", "range")
COMMENTED_TAGS = (*AXIOM_TAGS, "replaced_by", "consider", "property_value")
CONDITION = re.compile(r'(?<=gci_filler=")[^"]+')


class References:
    """`removed` collects the ids of the stanzas that lose an axiom other than a parent."""

    def __init__(self, release: Hierarchy, present: Hierarchy, style: Style) -> None:
        self._release = release
        self._present = present
        self._style = style
        self.removed: list[str] = []

    def update_axioms(self, id: str, draft: Draft) -> None:
        """Point an axiom about a newly obsolete term to its replacement, or else remove it."""
        for clause in draft.find(*AXIOM_TAGS):
            is_parent = clause.tag in PARENT_TAGS.values() and not is_conditional(clause)
            # A logical definition is updated as a whole.
            if is_parent or clause.tag == "intersection_of" or self._redirect(id, clause, draft):
                continue
            draft.remove(*(draft.find("union_of") if clause.tag == "union_of" else [clause]))
            self.removed.append(id)

    def update_logical_definition(self, term: Term) -> None:
        """Keep intersection_of only if it still holds, and if it gives the term no other parent."""
        for draft in term.drafts:
            if not (parts := draft.find("intersection_of")):
                continue
            genera = [_target(part) for part in parts if " " not in unquoted(part.value)]
            broken = [part for part in parts if not self._redirect(term.id, part, draft)]
            is_void = bool(broken) or any(self._has_left(term.id, genus) for genus in genera)
            if is_void:
                draft.remove(*broken)
                _keep_as_relationships(draft)
                self.removed.append(term.id)
            self._state_parents(term, genera, is_void)

    def update_comments(self, draft: Draft) -> None:
        """Give a term its new name in the comments that end with its old one."""
        for clause in draft.find(*COMMENTED_TAGS):
            if "!" not in clause.value:
                continue
            before = self._release.concepts.get(_target(clause))
            value, comment = split_comment(clause.value)
            if (
                before
                and before.label
                and comment.endswith((f" {before.label}", f"!{before.label}"))
            ):
                label = self._present.concepts[before.id].label
                clause.value = value + comment.removesuffix(before.label) + label

    def _redirect(self, id: str, clause: DraftClause, draft: Draft) -> bool:
        """Rewrite the clause if it names a newly obsolete term. Return whether it can stay."""
        if condition := CONDITION.search(clause.value):
            if (filler := self._heir(condition[0])) is None:
                return False
            clause.value = clause.value.replace(f'"{condition[0]}"', f'"{filler}"')
        target = _target(clause)
        heir = self._heir(target)
        if heir == target:
            return True
        if heir is None or heir == id:
            return False
        text, rest = split_value(clause.value)
        qualifiers, comment = split_comment(rest)
        link = self._style.link(heir) if comment else escaped_id(heir)
        new_id, mark, name = link.partition(" ! ")
        relation = text.split()[:-1] if " " in unquoted(text) else []
        value = " ".join([*relation, new_id]) + qualifiers.rstrip() + mark + name
        if unquoted(value) in (unquoted(other.value) for other in draft.find(clause.tag)):
            return False
        clause.value = value
        return True

    def _heir(self, id: str) -> str | None:
        """What an axiom should name in place of this id. None if nothing can take its place."""
        before = self._release.concepts.get(self._release.meaning(id))
        if not before or before.is_obsolete or not self._present.concepts[before.id].is_obsolete:
            return id
        heir = self._present.concepts.get(self._present.meaning(id))
        return heir.id if heir and not heir.is_obsolete else None

    def _has_left(self, id: str, genus: str) -> bool:
        """Whether the term was under this genus, and a reader would wrongly put it back."""
        if not self._release.is_under(id, self._release.meaning(genus)):
            return False
        return not self._present.is_under(id, self._present.meaning(genus))

    def _state_parents(self, term: Term, genera: list[str], is_void: bool) -> None:
        """Write is_a for a parent that the genus alone gave, if that no longer suffices."""
        stated = {self._present.meaning(unquoted(each.value)) for each in term.stated_parents()}
        implied = set(map(self._present.meaning, genera)) - stated
        for parent in self._present.concepts[term.id].parents:
            if parent.id in implied and (is_void or self._is_newly_redundant(term.id, parent.id)):
                term.add_parent(parent)

    def _is_newly_redundant(self, id: str, parent: str) -> bool:
        is_redundant = self._present.has_second_way_up(id, parent)
        return is_redundant and not self._release.has_second_way_up(id, parent)


def _target(clause: DraftClause) -> str:
    """The id that ends a value such as `part_of ENVO:00002011`."""
    return unquoted(clause.value).rpartition(" ")[2]


def _keep_as_relationships(draft: Draft) -> None:
    """Remove a logical definition. What it says beside the genus is still true of the term."""
    stated = {unquoted(clause.value) for clause in draft.find("relationship")}
    for part in draft.find("intersection_of"):
        draft.remove(part)
        if " " in unquoted(part.value) and unquoted(part.value) not in stated:
            draft.add("relationship", part.value)
