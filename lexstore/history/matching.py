"""Finding, in a new release, concepts that the store knows under another id or accepted itself."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from lexstore.db.queries import Queries, is_among
from lexstore.history.change import form_of, label_key, parent_ids
from lexstore.history.id_styles import UUID
from lexstore.history.records import COLUMNS, read_concepts
from lexstore.ingest.taxonomies.concepts import Concept

# These queries read the temporary tables `earlier_release` and `new_release`.
WORDS = "select id, word_form(unnest([label] || synonyms)) as form from {}"
NEW_WORDS = f"""
    select id, form from ({WORDS.format("new_release")}) semi join wanted using (form)
    except
    from ({WORDS.format("earlier_release")}) semi join wanted using (form)
"""
NEW_IDS = "select id from new_release except select id from earlier_release"
SHARED_DEFINITIONS = "select definition from new_release group by all having count(*) > 1"
LABELS = "select id, label from (from new_release union all from earlier_release) where {}"


@dataclass(frozen=True)
class Sought:
    """A concept to look for, with every label that it has had."""

    concept: Concept
    labels: frozenset[str]
    is_accepted: bool


class Likeness(NamedTuple):
    """How alike two concepts are. Tuples compare by the first field first."""

    has_label: bool
    has_id: bool
    has_definition: bool
    shares_a_parent: bool


class Matcher:
    """Matches only what is new in the release, since an older homonym was no news to the user."""

    def __init__(
        self, connection: DuckDBPyConnection, sought: Sequence[Sought], is_taxonomy: bool
    ) -> None:
        self._sought = sought
        self._is_taxonomy = is_taxonomy
        queries = Queries(connection)
        forms = {form for each in sought for form in _forms(each)}
        self._ids_with_new_word: dict[str, list[str]] = defaultdict(list)
        for id, form in queries.rows(NEW_WORDS, wanted={"form": list(forms)}):
            self._ids_with_new_word[form].append(id)
        self._new_ids = set(queries.column(NEW_IDS))
        self._shared_definitions = {"", *queries.column(SHARED_DEFINITIONS)}
        ids = {id for ids in self._ids_with_new_word.values() for id in ids}
        ids |= {each.concept.id for each in sought}
        query = f"select {COLUMNS} from new_release where {is_among('id', ids)}"
        self._released = read_concepts(connection, query)
        concepts = [*self._released.values(), *(each.concept for each in sought)]
        parents = {id for concept in concepts for id in parent_ids(concept)}
        self._labels = dict(queries.rows(LABELS.format(is_among("id", parents))))
        self._labels |= {each.concept.id: each.concept.label for each in sought}

    def matches(self) -> dict[str, str]:
        """The release's id for each sought concept that it has. The likeliest pairs go first."""
        pairs = sorted(self._pairs(), key=lambda pair: pair[0], reverse=True)
        found: dict[str, str] = {}
        claimed: set[str] = set()
        for _, sought, candidate in pairs:
            # Several of our concepts may have become synonyms of one.
            is_free = candidate.id not in claimed or self._is_synonym(sought, candidate)
            if sought.concept.id not in found and is_free:
                found[sought.concept.id] = candidate.id
                claimed.add(candidate.id)
        return found

    def _pairs(self) -> Iterator[tuple[Likeness, Sought, Concept]]:
        for sought in self._sought:
            ids = {id for form in _forms(sought) for id in self._ids_with_new_word.get(form, ())}
            for id in sorted(ids | ({sought.concept.id} & self._released.keys())):
                candidate = self._released[id]
                likeness = self._likeness(sought, candidate)
                if self._is_same(sought, candidate, likeness):
                    yield likeness, sought, candidate

    def _likeness(self, sought: Sought, candidate: Concept) -> Likeness:
        ours = sought.concept
        label = re.sub(r"(?i)^obsolete[ _:]+", "", candidate.label)
        return Likeness(
            has_label=label_key(label) in map(label_key, sought.labels),
            has_id=candidate.id == ours.id,
            has_definition=bool(ours.definition) and candidate.definition == ours.definition,
            shares_a_parent=bool(self._parent_labels(ours) & self._parent_labels(candidate)),
        )

    def _is_same(self, sought: Sought, candidate: Concept, likeness: Likeness) -> bool:
        ours = sought.concept
        if candidate.pos != ours.pos:
            return False
        if likeness.has_id:
            is_own_definition = ours.definition not in self._shared_definitions
            return (
                likeness.has_label
                or self._is_synonym(sought, candidate)
                or (likeness.has_definition and is_own_definition)
                or _has_unmistakable_id(sought)
            )
        if ours.is_obsolete or candidate.is_obsolete:
            # A table with no ids gives an obsolete concept back under its last label.
            are_both = ours.is_obsolete and candidate.is_obsolete
            return are_both and likeness.has_label and candidate.id == ours.label
        # In a wordnet most words have several senses, so a word alone proves little.
        if not (self._is_taxonomy or likeness.has_definition or likeness.shares_a_parent):
            return False
        if not sought.is_accepted:
            return likeness.has_label and candidate.id in self._new_ids
        is_our_synonym = label_key(candidate.label) in map(label_key, _exact_synonyms(ours))
        return likeness.has_label or is_our_synonym or self._is_synonym(sought, candidate)

    def _is_synonym(self, sought: Sought, candidate: Concept) -> bool:
        return label_key(sought.concept.label) in map(label_key, _exact_synonyms(candidate))

    def _parent_labels(self, concept: Concept) -> set[str]:
        return {self._labels.get(id, id) for id in parent_ids(concept)}


def new_labels(connection: DuckDBPyConnection, words: Sequence[str]) -> Mapping[str, str]:
    """Those of these words that are the label of a concept new in the release, and its id."""
    query = f"""
        select word, id from words join new_release on word_form(label) = word_form(word)
        where id in ({NEW_IDS})
    """
    return dict(Queries(connection).rows(query, words={"word": words}))


def _forms(sought: Sought) -> set[str]:
    return set(map(form_of, (*sought.labels, *sought.concept.synonyms)))


def _exact_synonyms(concept: Concept) -> list[str]:
    return [word for word in concept.synonyms if word not in concept.synonym_scopes]


def _has_unmistakable_id(sought: Sought) -> bool:
    """Two editors may both take the next number, but not one UUID, or an id made of our label."""
    id = sought.concept.id
    name = _letters(re.split("[/#:]", id)[-1])
    return bool(UUID.search(id)) or name in map(_letters, sought.labels)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text).lower()
