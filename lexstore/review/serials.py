"""Telling which accepted sense a row is, and numbering the new ones."""

import hashlib
import itertools
from collections import defaultdict
from collections.abc import Collection

from lexstore.review.decisions import Decision
from lexstore.review.ledger import Standing, form_of

# WordNet's ids are byte offsets, and stay below 16,000,000.
SERIALS = range(90_000_000, 100_000_000)


class Serials:
    """A sense is its term and definition. If one is edited, its run and its id still tell."""

    def __init__(self, before: Standing, original_ids: Collection[str]) -> None:
        self._original_ids = original_ids
        self._taken = set(before)
        self._by_text: dict[tuple[str, str | None], dict[str | None, str]] = defaultdict(dict)
        self._by_source = {(e.source_run, e.sense_id): e for e in before.values() if e.source_run}
        for entry in before.values():
            self._by_text[entry.form, entry.definition][entry.pos] = entry.serial

    def of(self, decision: Decision) -> str:
        form = form_of(decision.term)
        by_pos = self._by_text[form, decision.definition]
        for pos, serial in by_pos.items():
            if None in (pos, decision.pos) or pos == decision.pos:
                return serial
        edited = self._by_source.get((decision.run_id or 0, decision.sense_id))
        if edited and (edited.form == form or (edited.definition or "") == decision.definition):
            return edited.serial
        by_pos[decision.pos] = self._new(f"{form}\t{decision.definition or ''}")
        return by_pos[decision.pos]

    def _new(self, text: str) -> str:
        """Drawn from the sense's text, so that an id that was undone is not given to another."""
        digest = int.from_bytes(hashlib.sha256(text.encode()).digest()[:8])
        serials = (str(SERIALS[step % len(SERIALS)]) for step in itertools.count(digest))
        serial = next(filter(self._is_free, serials))
        self._taken.add(serial)
        return serial

    def _is_free(self, serial: str) -> bool:
        in_wordnet = any(f"{serial}-{pos}" in self._original_ids for pos in "nvasr")
        return serial not in self._taken and not in_wordnet
