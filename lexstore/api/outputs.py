"""Exporting, publishing and reporting."""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from lexstore.api.base import StoreBase
from lexstore.db.location import PathLike
from lexstore.errors import missing_extra
from lexstore.tabular.arguments import parse_names, parse_numbers, parse_path

if TYPE_CHECKING:
    from lexstore.export.postgres.publish import PublishedTable

DEFAULT_LEXICON_ID = DEFAULT_SCHEMA = "lexstore"


class OutputsMethods(StoreBase):
    def export(
        self,
        folder: PathLike,
        *,
        format: str | None = None,
        only: str | Sequence[str] = (),
        lexicon_id: str = DEFAULT_LEXICON_ID,
    ) -> list[Path]:
        """Write the hierarchy in its own format and as WN-LMF, and the tables and results.

        `only` names the tables or views to write. "lmf", "skos", "owl", "obo" and "table" stand
        for the hierarchy in those formats, and "kgcl" for its changes. `format` is "parquet",
        "csv" or "xlsx": by default tables are Parquet, and a tree that came as a table is as it
        came.
        """
        from lexstore.export.folder import export

        return export(self._db, parse_path(folder), format, parse_names(only), lexicon_id)

    def publish(
        self, url: str, *, schema: str = DEFAULT_SCHEMA, replace: bool = False
    ) -> list["PublishedTable"]:
        """Make a PostgreSQL schema hold the lexicon, the closure and the results.

        Only with `replace` may it overwrite what another store published there.
        """
        if find_spec("psycopg") is None:
            raise missing_extra("publish", "postgres")
        from lexstore.export.postgres.publish import publish

        return publish(self._db, url, schema, replace)

    def report(self, output: PathLike, *, runs: int | Sequence[int] = ()) -> list[int]:
        """Write one HTML page about `runs`, and return their ids.

        By default: the latest run and, if that is an evaluation, the others of the same file.
        """
        from lexstore.export.report.page import write_report

        return write_report(self._db, parse_path(output), parse_numbers(runs))
