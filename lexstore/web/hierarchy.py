"""An in-memory copy of the hierarchy, so that the page never waits for a query or a write."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import msgspec
import numpy as np

from lexstore.db.database import Database
from lexstore.embeddings.encoder import encode
from lexstore.embeddings.matrices import highest
from lexstore.embeddings.synset_vectors import load_synset_vectors
from lexstore.export.report.answers import SYNSETS
from lexstore.history.change import form_of

FOUND_IN_EACH_WAY = 8
SENSES = """
    select form, list(synset_id order by pos <> 'n', pos, sense_number) from senses group by form
"""


class Hierarchy:
    def __init__(self, db: Database) -> None:
        self.revision = db.revision
        rows = db.read().execute(SYNSETS.format(named="select id from synsets")).fetchall()
        self._synsets = {id: msgspec.json.decode(synset) for id, synset in rows}
        self._ids: dict[str, str] = {}
        self._definitions: list[tuple[str, str]] = []
        self._children: dict[str | None, list[str]] = defaultdict(list)
        for id, synset in self._synsets.items():
            self._ids.setdefault(synset["name"].lower(), id)
            self._ids[id.lower()] = id
            self._definitions.append((id, f" {synset['definition'].lower()}"))
            for parent in synset["parents"] or [None]:
                self._children[parent].append(id)
        self._senses: dict[str, list[str]] = dict(db.read().execute(SENSES).fetchall())
        self._forms = sorted(self._senses)
        self._vectors = load_synset_vectors(db)

    def described(self, ids: Iterable[str | None]) -> dict[str, Any]:
        """Those of these synsets that exist, and all that lie above them."""
        found: dict[str, Any] = {}
        waiting = list(ids)
        while waiting:
            if (id := waiting.pop()) and id not in found and id in self._synsets:
                found[id] = self._synsets[id]
                waiting += found[id]["parents"]
        return found

    def children(self, parent: str | None) -> list[str]:
        """A synset's children, sorted by name. For None, the roots that have children."""
        ids = self._children.get(parent, [])
        if parent is None:
            roots = [id for id in ids if id in self._children] or ids
            return sorted(roots, key=lambda id: self._synsets[id]["pos"] != "n")
        return sorted(ids, key=lambda id: self._synsets[id]["name"].lower())

    def senses(self, term: str) -> list[str]:
        return self._senses.get(form_of(term), [])

    def search(self, text: str) -> list[str]:
        """Synsets by id or name, then by word, meaning, the start of a word, and definition."""
        form = form_of(" ".join(text.split()))
        if not form:
            return []
        found = [self._ids.get(text.strip().lower()), *self.senses(form)]
        found += self._by_meaning(form) + self._by_start(form) + self._by_definition(form)
        return [id for id in dict.fromkeys(found) if id]

    def _by_meaning(self, text: str) -> list[str]:
        """Search by embedding. Skipped if the store has no vectors: the encoder may be missing."""
        if not self._vectors.ids:
            return []
        ids, codes = self._vectors.ids, self._vectors.codes
        # For one query this is quicker than `nearest`, and needs no second core.
        scores = np.einsum("ij,j->i", codes, encode([text])[0]) / self._vectors.norms
        return [ids[row] for row in highest(scores, ids, min(FOUND_IN_EACH_WAY, len(ids)))]

    def _by_start(self, text: str) -> list[str]:
        first = bisect_left(self._forms, text)
        words = [word for word in self._forms[first : first + 1000] if word.startswith(text)]
        return [self._senses[word][0] for word in sorted(words, key=len)[:FOUND_IN_EACH_WAY]]

    def _by_definition(self, text: str) -> list[str]:
        found = self._definitions
        for word in sorted((f" {word}" for word in text.split()), key=len, reverse=True):
            found = [entry for entry in found if word in entry[1]]
        return [id for id, _ in found[:FOUND_IN_EACH_WAY]]
