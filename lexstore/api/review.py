"""Reviewing placements, accepting them into the wordnet, and taking them out again."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from lexstore.api.base import StoreBase
from lexstore.errors import LexstoreError

if TYPE_CHECKING:
    import pyarrow as pa

    from lexstore.tabular.reader import Source
    from lexstore.web.server import ReviewServer


class ReviewMethods(StoreBase):
    def review(self, run: int | None = None, *, port: int = 0) -> "ReviewServer":
        """Start the review app for a run, by default the latest of `place_batch`.

        The returned server listens at its `url` until you call its `close()`. Port 0 picks any free
        port.
        """
        from lexstore.web.server import ReviewServer

        return ReviewServer(self._db, run, port)

    def accept(
        self,
        source: "Source | None" = None,
        *,
        run: int | None = None,
        min_confidence: float | None = None,
        all: bool = False,
        columns: Mapping[str, str] | None = None,
    ) -> "pa.Table":
        """Add the marked and corrected rows of a review, or the answers of a run, to the wordnet.

        Unmarked rows are taken if they reach `min_confidence`, or with `all`. The result says what
        became of each row that was taken. If any row is at fault, nothing is accepted.
        """
        from lexstore.ingest.taxonomies.languages import LanguageChoice
        from lexstore.review.accept import accept
        from lexstore.review.fields import read_review
        from lexstore.review.saved_answers import run_as_review
        from lexstore.review.sheets import Unmarked

        if (source is None) == (run is None):
            raise LexstoreError("Give either a reviewed file or `run=N`.")
        if min_confidence is not None and (all or not 0 <= min_confidence <= 1):
            raise LexstoreError("Give either `all=True` or a `min_confidence=X` from 0 to 1.")
        if run is not None and columns:
            raise LexstoreError("`columns=` describes a file, so it cannot go with `run=N`.")
        if run is None:
            review = read_review(source, columns, LanguageChoice.of(self._db))
        elif min_confidence is None and not all:
            raise LexstoreError(
                "Say how much of the run to accept: `min_confidence=X` or `all=True`."
            )
        else:
            review = run_as_review(self._db.read(), run)
        return accept(self._db, review, Unmarked(min_confidence, all))

    def edit(
        self,
        concept: str,
        *,
        parents: str | Sequence[str] = (),
        label: str | None = None,
        definition: str | None = None,
        same_as: str | None = None,
        obsolete: bool = False,
    ) -> "pa.Table":
        """Move, relabel or redefine a concept, and return the new rows of the view `changes`.

        `parents` replace the present ones. In a taxonomy, `same_as` merges the concept into
        another, and `obsolete` makes it obsolete; with both, the other concept only replaces it.
        """
        from lexstore.review.edit import edit

        parents = [parents] if isinstance(parents, str) else parents
        return edit(self._db, concept, parents, label, definition, same_as, obsolete)

    def undo(self, acceptance: int | None = None, *, all: bool = False) -> list[int]:
        """Take back an acceptance, by default the latest, and return the numbers undone.

        With `all`, every acceptance is taken back, but for what the release has published.
        """
        from lexstore.review.acceptances import undo

        if all and acceptance is not None:
            raise LexstoreError("Give either an acceptance's number or `all=True`.")
        return undo(self._db, acceptance, all)

    def acceptances(self) -> "pa.Table":
        """The acceptances that have not been undone, oldest first."""
        from lexstore.review.acceptances import acceptances

        return acceptances(self._db)
