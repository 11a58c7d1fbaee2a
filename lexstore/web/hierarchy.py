"""The store's hierarchy in memory, so that the page waits for no query and no write."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, takewhile
from typing import NamedTuple

import numpy as np

from lexstore.db.database import Database
from lexstore.embeddings.encoder import encode
from lexstore.embeddings.matrices import highest
from lexstore.embeddings.synset_vectors import load_synset_vectors
from lexstore.export.report.answers import synset_rows
from lexstore.review.columns import form_of

FOUND_IN_EACH_WAY = 8


class Synset(NamedTuple):
    """The columns of `synset_rows` after the id."""

    name: str
    words: list[str]
    definition: str
    category: str | None
    pos: str
    parents: list[str]
    children: list[str]
    child_count: int


class Hierarchy:
    def __init__(self, db: Database) -> None:
        self.revision = db.revision
        connection = db.read()
        rows = connection.execute(synset_rows("select id from synsets")).fetchall()
        self._synsets = {row[0]: Synset._make(row[1:]) for row in rows}
        self._ids = {synset.name.lower(): id for id, synset in self._synsets.items()}
        self._ids |= {id.lower(): id for id in self._synsets}
        self._definitions = [(id, f" {s.definition.lower()}") for id, s in self._synsets.items()]
        self._children: dict[str | None, list[str]] = defaultdict(list)
        for id, synset in self._synsets.items():
            for parent in synset.parents or (None,):
                self._children[parent].append(id)
        senses = "select form, list(synset_id order by pos <> 'n', pos, sense_number) from senses"
        self._senses = dict(connection.execute(f"{senses} group by form").fetchall())
        self._forms = sorted(self._senses)
        self._vectors = load_synset_vectors(db)

    def described(self, ids: Iterable[str | None]) -> dict[str, Synset]:
        """Those of these synsets that exist, and all that lie above them."""
        found: dict[str, Synset] = {}
        waiting = list(ids)
        while waiting:
            if (id := waiting.pop()) and id not in found and id in self._synsets:
                found[id] = self._synsets[id]
                waiting += found[id].parents
        return found

    def children(self, parent: str | None) -> list[str]:
        """By name. The children of None are the roots, but for those that stand alone."""
        ids = self._children.get(parent, [])
        if parent is None:
            roots = [id for id in ids if id in self._children] or ids
            return sorted(roots, key=lambda id: self._synsets[id].pos != "n")
        return sorted(ids, key=lambda id: self._synsets[id].name.lower())

    def senses(self, term: str) -> list[str]:
        return list(self._senses.get(form_of(term), ()))

    def search(self, text: str) -> list[str]:
        """Synsets with this id, name or word, then those of like meaning, then longer words'."""
        form = form_of(" ".join(text.split()))
        if not form:
            return []
        start = bisect_left(self._forms, form)
        following = self._forms[start : start + 1000]
        longer = sorted(takewhile(lambda word: word.startswith(form), following), key=len)
        found = chain(
            filter(None, [self._ids.get(text.strip().lower())]),
            self.senses(form),
            self._by_meaning(form),
            (self._senses[word][0] for word in longer[:FOUND_IN_EACH_WAY]),
            self._by_definition(form),
        )
        return list(dict.fromkeys(found))

    def _by_meaning(self, text: str) -> list[str]:
        """A store without vectors has never needed the encoder, which may be out of reach."""
        if not self._vectors.ids:
            return []
        ids, codes = self._vectors.ids, self._vectors.codes
        # For one query this is quicker than `nearest`, and needs no second core.
        scores = np.einsum("ij,j->i", codes, encode([text])[0]) / self._vectors.norms
        return [ids[row] for row in highest(scores, ids, min(FOUND_IN_EACH_WAY, len(ids)))]

    def _by_definition(self, text: str) -> list[str]:
        found = self._definitions
        for word in sorted((f" {word}" for word in text.split()), key=len, reverse=True):
            found = [entry for entry in found if word in entry[1]]
        return [id for id, _ in found[:FOUND_IN_EACH_WAY]]
