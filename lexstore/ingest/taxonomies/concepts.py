"""What every reader of a taxonomy or a published glossary yields, and the checks of a hierarchy."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from statistics import mode
from typing import NamedTuple, TypeAlias

from lexstore.errors import LexstoreError
from lexstore.ingest.taxonomies.cycles import find_cycle, links_that_close_cycles
from lexstore.limits import MAX_DEFINITION_CHARACTERS, MAX_TERM_CHARACTERS
from lexstore.progress import warn
from lexstore.tabular.language_codes import ENGLISH

LINKS_SHOWN = 8
OWL_THING = ("owl:Thing", "http://www.w3.org/2002/07/owl#Thing")
OTHER_LINKS = "links that do not name a parent"


class Parent(NamedTuple):
    id: str
    line: int = 0
    is_instance: bool = False


class Translation(NamedTuple):
    """A text in a language other than the working one."""

    lang: str
    kind: str
    """label, synonym, hidden (a synonym that is only searched) or definition."""
    text: str

    @property
    def is_synonym(self) -> bool:
        """A language may have many of these, but only one label and one definition."""
        return self.kind in ("synonym", "hidden")

    def as_synonym(self) -> "Translation":
        return self if self.is_synonym else self._replace(kind="synonym")


@dataclass(slots=True)
class Concept:
    id: str = ""
    label: str = ""
    definition: str = ""
    synonyms: list[str] = field(default_factory=list)
    examples: list[str] = field(default_factory=list)
    parents: list[Parent] = field(default_factory=list)
    line: int = 0
    pos: str = ""
    domain: str = ""
    left_out: str = ""
    """Why a glossary entry is skipped, worded to complete the warning 'left out entries ...'."""
    synonym_scopes: dict[str, str] = field(default_factory=dict)
    """For each synonym that is not exact: "narrow", "broad", "related" or "hidden"."""
    replaced_by: list[str] = field(default_factory=list)
    """The ids of the concepts to use in place of an obsolete one."""
    scheme: str = ""
    """The URI of the SKOS concept scheme, or the OBO namespace if the stanza states one."""
    is_obsolete: bool = False
    annotations: dict[str, str] = field(default_factory=dict)
    """What a change said of it: domain, domain_id, notation, source, creator and created."""
    translations: tuple[Translation, ...] = ()

    def add_synonym(self, synonym: str, scope: str = "exact") -> None:
        """A synonym that is given twice keeps its first scope, unless the second is exact."""
        if not synonym or synonym == self.label:
            return
        if synonym not in self.synonyms:
            self.synonyms.append(synonym)
            self.synonym_scopes[synonym] = scope
        if scope == "exact":
            self.synonym_scopes.pop(synonym, None)

    def add_translations(self, translations: Iterable[Translation]) -> None:
        """A language's second label is a synonym, and its second definition is left out."""
        kept = list(self.translations)
        words = {(lang, text) for lang, kind, text in kept if kind != "definition"}
        filled = {(lang, kind) for lang, kind, _ in kept}
        for each in translations:
            is_second = (each.lang, each.kind) in filled
            if each.kind == "definition":
                kept += [] if is_second else [each]
            elif (each.lang, each.text) not in words:
                words.add((each.lang, each.text))
                kept.append(each.as_synonym() if is_second else each)
            filled.add((each.lang, each.kind))
        self.translations = tuple(kept)


Link: TypeAlias = tuple[Concept, Parent]
LeftOut: TypeAlias = dict[str, list[Concept | Parent]]
"""Places in a file, by what stands there, worded to complete 'the hierarchy leaves out ...'."""


@dataclass(frozen=True)
class Taxonomy:
    """`concepts` are the live concepts, by id."""

    format: str
    concepts: dict[str, Concept]
    where: Callable[[Concept | Parent], str]
    """The file and the line, for a message."""
    obsolete: dict[str, Concept] = field(default_factory=dict)
    """An OBO alt_id is here too, as a concept with no label that its owner replaces."""
    other_ids: Collection[str] = ()
    """Ids that the file gives to things other than concepts. No new concept may take one."""
    has_own_ids: bool = True
    """False for a table whose concepts go by their labels or paths."""
    left_out: LeftOut = field(default_factory=dict)
    has_imports: bool = False
    title: str = ""
    version: str = ""
    license: str = ""
    language: str = ENGLISH
    """The working language: that of all but the concepts' `translations`."""

    def checked_concepts(self) -> list[Concept]:
        """Check the hierarchy, and return its concepts and their parents in other vocabularies."""
        self._check_ids()
        self._check_texts()
        for what, places in self.left_out.items():
            warn(
                f"{self.where(places[0])}: the hierarchy leaves out {what} "
                f"({len(places):,} in all). An export in the file's format keeps them."
            )
        self._follow_replacements()
        outside = self._outside_parents()
        if self.format == "table":
            self._refuse_cycles()
        else:
            self._break_cycles()
        return [*self.concepts.values(), *map(Concept, outside)]

    def _check_ids(self) -> None:
        if not self.has_own_ids:
            return
        concepts = [*self.concepts.values(), *self.obsolete.values()]
        parents = [parent for concept in concepts for parent in concept.parents]
        named: list[Concept | Parent] = [*concepts, *parents]
        for each in named:
            if len(each.id) > MAX_TERM_CHARACTERS:
                raise LexstoreError(
                    f"{self.where(each)}: an id is {len(each.id):,} characters long, and the limit "
                    f"is {MAX_TERM_CHARACTERS:,}. Shorten it."
                )

    def _check_texts(self) -> None:
        for each in self.concepts.values():
            longest_label = max(map(len, [each.label, *each.synonyms]))
            if longest_label > MAX_TERM_CHARACTERS or each.definition[MAX_DEFINITION_CHARACTERS:]:
                raise LexstoreError(
                    f"{self.where(each)}: a label may have {MAX_TERM_CHARACTERS:,} characters and "
                    f"a definition {MAX_DEFINITION_CHARACTERS:,}. Shorten that of {each.id}."
                )
        if unnamed := [each for each in self.concepts.values() if not each.label]:
            warn(
                f"{self.where(unnamed[0])}: {unnamed[0].id} has no label. "
                f"Such concepts ({len(unnamed):,} in all) go by their ids."
            )

    def _follow_replacements(self) -> None:
        """Move each link to an obsolete parent on to the concept that replaces that parent."""
        if not self.obsolete:
            return
        above = {id: {parent.id for parent in each.parents} for id, each in self.concepts.items()}
        moved = []
        for child in self.concepts.values():
            for place, parent in enumerate(child.parents):
                if parent.id not in self.obsolete:
                    continue
                successor = self._successor(parent.id)
                # The child, or a concept under it, may itself be what replaces the parent.
                if successor and successor != child.id and not leads_up(above, successor, child.id):
                    child.parents[place] = parent._replace(id=successor)
                    above[child.id].add(successor)
                    moved.append((parent, successor))
        if moved:
            parent, successor = moved[0]
            warn(
                f"{self.where(parent)}: the parent {parent.id} is obsolete, and {successor} "
                f"replaces it. Such links ({len(moved):,} in all) go to the replacement."
            )

    def _successor(self, id: str) -> str | None:
        """The live concept at the end of a chain of replacements, if each step has just one."""
        passed = set()
        while id in self.obsolete and id not in passed:
            passed.add(id)
            replacements = set(self.obsolete[id].replaced_by)
            if len(replacements) != 1:
                return None
            (id,) = replacements
        return id if id in self.concepts else None

    def _outside_parents(self) -> list[str]:
        """The ids of parents in other vocabularies. Other absent parents are left out."""
        absent = [
            (child, parent)
            for child in self.concepts.values()
            for parent in child.parents
            if parent.id not in self.concepts
        ]
        if obsolete := [link for link in absent if link[1].id in self.obsolete]:
            parent = obsolete[0][1]
            fault = "is obsolete, and no one concept of this file can take its place"
            self._leave_out(obsolete, f"{self.where(parent)}: the parent {parent.id} {fault}")
        unknown = [link for link in absent if link[1].id not in self.obsolete]
        if missing := self._in_own_namespace(unknown):
            parent = missing[0][1]
            fault = f"{self.where(parent)}: the parent {parent.id} is not in the file"
            if self.format == "table":
                raise LexstoreError(f"{fault}. Correct it, or add it.")
            self._leave_out(missing, fault)
        if not (outside := [parent for child, parent in unknown if parent in child.parents]):
            return []
        ids = list(dict.fromkeys(parent.id for parent in outside))
        warn(
            f"{self.where(outside[0])}: the parent {ids[0]} is not described in this file. "
            f"Such parents ({len(ids):,} in all) are roots that go by their ids."
        )
        return ids

    def _in_own_namespace(self, links: list[Link]) -> list[Link]:
        if not links or self.has_imports:
            return []
        own_namespace = mode(sorted(map(_namespace, self.concepts)))
        return [link for link in links if _namespace(link[1].id) in ("", own_namespace)]

    def _break_cycles(self) -> None:
        """The user of a published file often cannot mend it."""
        links = [
            (self.concepts[id], parent)
            for id, parent_id in links_that_close_cycles(self._above())
            for parent in self.concepts[id].parents
            if parent.id == parent_id
        ]
        if links:
            child, parent = links[0]
            self._leave_out(
                links, f"{self.where(parent._replace(id=child.id))}: this makes a cycle"
            )

    def _refuse_cycles(self) -> None:
        if not (cycle := [self.concepts[id] for id in find_cycle(self._above())]):
            return
        link = next(parent for parent in cycle[0].parents if parent.id == cycle[1].id)
        labels = [concept.label or concept.id for concept in cycle]
        if labels[LINKS_SHOWN:-1]:
            labels[LINKS_SHOWN:-1] = ["…"]
        raise LexstoreError(
            f"{self.where(link._replace(id=cycle[0].id))}: this makes a cycle: "
            f"{' under '.join(labels)}. Remove one of these links."
        )

    def _above(self) -> dict[str, list[str]]:
        return {id: [parent.id for parent in each.parents] for id, each in self.concepts.items()}

    def _leave_out(self, links: list[Link], fault: str) -> None:
        names = []
        for child, parent in links:
            child.parents = [each for each in child.parents if each.id != parent.id]
            names.append(f"{self._named(child.id)} under {self._named(parent.id)}")
        warn(
            f"{fault}. Such links ({len(links):,} in all) are not part of the hierarchy, but an "
            f"export in the file's format keeps them: {'; '.join(names)}."
        )

    def _named(self, id: str) -> str:
        label = self.concepts[id].label if id in self.concepts else ""
        return f"{label} [{id}]" if label not in ("", id) else id


def leads_up(above: Mapping[str, set[str]], start: str, goal: str) -> bool:
    """Whether `goal` is an ancestor of `start`. `above` has the parents of each concept."""
    seen, waiting = {start}, [start]
    while waiting:
        parents = above.get(waiting.pop(), set())
        if goal in parents:
            return True
        waiting += parents - seen
        seen |= parents
    return False


def _namespace(id: str) -> str:
    """The host of a URI, or the prefix of an id such as ENVO:00002011."""
    found = re.match(r"\w+://[^/]*|[^:]*:", id)
    return found[0] if found else ""
