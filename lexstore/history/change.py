"""A typed change to one concept, and the one function that applies it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Literal, TypeAlias

from lexstore.ingest.taxonomies.concepts import Concept, Parent, Translation

Kind: TypeAlias = Literal[
    "add",
    "withdraw",
    "relabel",
    "redefine",
    "move",
    "add synonym",
    "remove synonym",
    "add example",
    "remove example",
    "translate",
    "annotate",
    "merge",
    "make obsolete",
]
Status: TypeAlias = Literal["applied", "published", "waiting", "superseded"]
Concepts: TypeAlias = Mapping[str, Concept | None]
"""Concepts by id. None stands for one that does not exist."""


@dataclass(frozen=True, slots=True)
class Change:
    """A row of `change_log`, whose column comments describe the fields."""

    kind: Kind
    synset_id: str
    old_value: str | None = None
    new_value: str | None = None
    qualifier: str | None = None
    old_parents: list[str] = field(default_factory=list)
    new_parents: list[str] = field(default_factory=list)
    pos: str | None = None
    definition: str | None = None
    definition_source: str | None = None
    creator: str | None = None
    change_id: int = 0
    acceptance_id: int | None = None
    changed_at: datetime | None = None
    status: Status = "applied"
    reason: str | None = None

    @property
    def is_retirement(self) -> bool:
        """Whether it makes its concept obsolete."""
        return self.kind in ("merge", "make obsolete")

    @property
    def translation(self) -> Translation:
        """The text that a change of the kind translate adds, or else removes."""
        kind, _, lang = (self.qualifier or "").partition("@")
        return Translation(lang, kind, self.new_value or self.old_value or "")

    @property
    def subject(self) -> tuple[str, str | None]:
        """What it changes in its concept. A later change with the same subject overrides it."""
        match self.kind:
            case "add synonym" | "remove synonym":
                return "synonym", form_of(self.new_value or self.old_value or "")
            case "add example" | "remove example":
                return "example", self.new_value or self.old_value
            case "translate":
                return slot_of(self.translation)
            case "annotate":
                return "annotation", self.qualifier
            case "merge" | "make obsolete":
                return "obsolete", None
        return self.kind, None


def form_of(term: str) -> str:
    """The spelling by which words are compared, as in the column `form` of `senses`."""
    return term.lower().replace("_", " ")


def forms_of(concept: Concept | None) -> set[str]:
    """The forms of its label and synonyms."""
    return set(map(form_of, (concept.label, *concept.synonyms))) if concept else set()


def slot_of(translation: Translation) -> tuple[str, str | None]:
    """Equal for two translations of which a concept can have only one."""
    if translation.is_synonym:
        return f"synonym@{translation.lang}", form_of(translation.text)
    return f"{translation.kind}@{translation.lang}", None


def text_in_slot(concept: Concept, translation: Translation) -> str | None:
    """The concept's text that this translation would replace."""
    slot = slot_of(translation)
    return next((each.text for each in concept.translations if slot_of(each) == slot), None)


def label_key(label: str) -> str:
    """Equal for labels that name one concept: Salt Marsh is salt marsh, but mW is not MW."""
    words = label.replace("_", " ").split()
    return " ".join(word.lower() if len(word) > 2 and word.istitle() else word for word in words)


def is_live(concept: Concept | None) -> bool:
    return concept is not None and not concept.is_obsolete


def parent_ids(concept: Concept | None) -> list[str]:
    return [parent.id for parent in concept.parents] if concept else []


def replay(changes: Iterable[Change], concepts: Concepts) -> dict[str, Concept | None]:
    """The concepts after the changes."""
    result = dict(concepts)
    for change in changes:
        result[change.synset_id] = apply(change, result.get(change.synset_id))
    return result


def apply(change: Change, concept: Concept | None) -> Concept | None:
    """The concept after the change. The one that is passed in is left as it is."""
    if change.kind == "add" and concept is None:
        return _added(change)
    if change.kind == "add" or concept is None:
        raise ValueError(f"{change} does not fit its concept, {concept}")
    old, new = change.old_value or "", change.new_value or ""
    match change.kind:
        case "withdraw":
            return None
        case "relabel":
            return replace(_without_synonym(concept, new), label=new)
        case "redefine":
            annotated = _annotated(concept, "source", change.definition_source)
            return replace(annotated, definition=new)
        case "move":
            return replace(concept, parents=_parents_after(change, concept.parents))
        case "add synonym":
            return _with_synonym(concept, new, change.qualifier or "exact")
        case "remove synonym":
            return _without_synonym(concept, old)
        case "add example":
            return replace(concept, examples=list(dict.fromkeys([*concept.examples, new])))
        case "remove example":
            return replace(concept, examples=[text for text in concept.examples if text != old])
        case "translate" if new:
            return _with_translation(concept, change.translation)
        case "translate":
            return _without_translation(concept, change.translation)
        case "annotate":
            return _annotated(concept, change.qualifier or "", new)
        case "merge" | "make obsolete":
            return replace(concept, is_obsolete=True, parents=[], replaced_by=[new] if new else [])


def starts_from(change: Change, concept: Concept) -> bool:
    """Whether the concept has what the change was made to replace."""
    match change.kind:
        case "relabel":
            return concept.label == change.old_value
        case "redefine":
            return concept.definition == (change.old_value or "")
        case "move":
            return set(change.old_parents) <= set(parent_ids(concept))
        case "translate" if not change.translation.is_synonym:
            return text_in_slot(concept, change.translation) == change.old_value
    return True


def _added(change: Change) -> Concept:
    provenance = {
        "source": change.definition_source,
        "creator": change.creator,
        "created": change.changed_at and f"{change.changed_at:%Y-%m-%dT%H:%M:%SZ}",
    }
    return Concept(
        id=change.synset_id,
        label=change.new_value or "",
        definition=change.definition or "",
        pos=change.pos or "n",
        parents=_parents_after(change, []),
        annotations={name: value for name, value in provenance.items() if value},
    )


def _parents_after(change: Change, parents: list[Parent]) -> list[Parent]:
    """The new parents take the place of the first one that goes, or else come last."""
    is_instance = change.qualifier == "instance_hypernym"
    joined = [Parent(id, is_instance=is_instance) for id in change.new_parents]
    named = {*change.old_parents, *change.new_parents}
    first = next((n for n, parent in enumerate(parents) if parent.id in named), len(parents))
    later = [parent for parent in parents[first:] if parent.id not in named]
    return [*parents[:first], *joined, *later]


def _with_synonym(concept: Concept, synonym: str, scope: str) -> Concept:
    spellings = {form_of(word): word for word in (*concept.synonyms, concept.label)}
    spelling = spellings.get(form_of(synonym), synonym)
    if spelling == concept.label:
        return concept
    synonyms = list(dict.fromkeys([*concept.synonyms, spelling]))
    scopes = {**concept.synonym_scopes, spelling: scope}
    if scope == "exact":
        del scopes[spelling]
    return replace(concept, synonyms=synonyms, synonym_scopes=scopes)


def _without_synonym(concept: Concept, synonym: str) -> Concept:
    synonyms = [word for word in concept.synonyms if form_of(word) != form_of(synonym)]
    scopes = {word: scope for word, scope in concept.synonym_scopes.items() if word in synonyms}
    return replace(concept, synonyms=synonyms, synonym_scopes=scopes)


def _with_translation(concept: Concept, new: Translation) -> Concept:
    if new in concept.translations:
        return concept
    if new.is_synonym:
        words = (each for each in concept.translations if each.kind != "definition")
        if slot_of(new) in {slot_of(word.as_synonym()) for word in words}:
            return concept
    if new.kind == "label":
        concept = _without_translation(concept, new.as_synonym())
    return replace(concept, translations=(*_without_translation(concept, new).translations, new))


def _without_translation(concept: Concept, old: Translation) -> Concept:
    kept = tuple(each for each in concept.translations if slot_of(each) != slot_of(old))
    return replace(concept, translations=kept)


def _annotated(concept: Concept, name: str, value: str | None) -> Concept:
    others = {other: text for other, text in concept.annotations.items() if other != name}
    return replace(concept, annotations=others | ({name: value} if value else {}))
