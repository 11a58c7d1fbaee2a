"""Outside dictionaries."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from lexstore.api.base import StoreBase

if TYPE_CHECKING:
    from lexstore.tabular.reader import Source


class DictionariesMethods(StoreBase):
    def ingest_dictionary(
        self,
        source: "Source",
        name: str,
        *,
        columns: Mapping[str, str] | None = None,
        replace: bool = False,
    ) -> int:
        """Keep a glossary's senses in `dictionary_senses`, and return how many there are.

        The same senses again change nothing. Different ones under a name in use need `replace`.
        """
        from lexstore.ingest.dictionary import ingest_dictionary
        from lexstore.ingest.glossaries.reader import read_glossary

        senses = read_glossary(source, columns=columns)
        ingest_dictionary(self._db, senses, name, replace=replace)
        return len(senses)

    def remove_dictionary(self, name: str) -> None:
        """Remove a dictionary. Runs made from it and senses accepted from it stay."""
        from lexstore.ingest.dictionary import remove_dictionary

        remove_dictionary(self._db, name)
