"""Ingesting the wordnet, and corpus counts for it."""

from lexstore.api.base import StoreBase
from lexstore.db.location import PathLike
from lexstore.tabular.arguments import parse_path


class WordnetMethods(StoreBase):
    def ingest_wordnet(self, source: PathLike | None = None) -> None:
        """Load a wordnet, or else WordNet 3.0, and make the store if need be.

        `source` is a WNDB folder or zip, a WN-LMF file (plain, gzip or xz), or the name of a corpus
        that NLTK has downloaded, such as wordnet31.
        """
        from lexstore.ingest.wordnets.load import ingest_wordnet

        ingest_wordnet(self._db, None if source is None else parse_path(source))

    def ingest_information_content(self, source: PathLike) -> None:
        """Base the resnik, jcn and lin similarities on an `ic-*.dat` file, not on tag counts."""
        from lexstore.ingest.wordnets.information_content import ingest_information_content

        ingest_information_content(self._db, parse_path(source))

    def remove_information_content(self) -> None:
        """Go back to information content from the wordnet's own tag counts."""
        from lexstore.ingest.wordnets.information_content import remove_information_content

        remove_information_content(self._db)
