"""Ingesting a taxonomy of the user's own."""

from collections.abc import Mapping

from lexstore.api.base import StoreBase
from lexstore.db.location import PathLike
from lexstore.tabular.arguments import parse_path


class TaxonomyMethods(StoreBase):
    def ingest_taxonomy(
        self, source: PathLike, *, columns: Mapping[str, str | int] | None = None
    ) -> int:
        """Make a tree the store's hierarchy, and return the number of its concepts.

        `source` is SKOS (Turtle, RDF/XML or JSON-LD), OBO, or a table: of terms and parents, of
        paths, or with a column for each level. The store is made if need be.
        """
        from lexstore.ingest.taxonomies.load import ingest_taxonomy

        return ingest_taxonomy(self._db, parse_path(source), columns or {})
