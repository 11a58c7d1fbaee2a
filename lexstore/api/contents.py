"""What the store holds: SQL on it, its summary, its runs and its trained models."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from lexstore.api.base import StoreBase
from lexstore.embeddings.spaces import DEFAULT_SPACE

if TYPE_CHECKING:
    import pyarrow as pa

    from lexstore.db.user_sql import Parameters


class ContentsMethods(StoreBase):
    def sql(
        self,
        query: str,
        parameters: "Parameters" = None,
        *,
        tables: Mapping[str, object] | None = None,
        write: bool = False,
    ) -> "pa.Table":
        """The rows of the query's last statement. Only with `write` may it change the store.

        `tables` gives names to Arrow tables or data frames for the query to read.
        """
        from lexstore.db.user_sql import read_query, write_query

        if not write:
            return read_query(self._db, query, parameters, tables or {})
        from lexstore.history.sql_edits import watching_edits

        return write_query(self._db, query, parameters, tables or {}, watching_edits)

    def info(self) -> dict[str, object]:
        """What the store holds, and how to connect to it from other tools."""
        from lexstore.db.summary import summarise

        return summarise(self._db)

    def runs(self) -> "pa.Table":
        """The saved batches, oldest first."""
        return self.sql("from runs order by run_id")

    def remove_run(self, run_id: int) -> None:
        """Delete a run and its answers. Senses accepted from it stay."""
        from lexstore.runs.saved import remove_run

        remove_run(self._db, run_id)

    def remove_model(self, name: str, *, embeddings: str = DEFAULT_SPACE) -> None:
        """Undo `train` for one system and space: it goes back to what lexstore ships."""
        from lexstore.runs.models import remove_model, require_model

        name = name.strip().lower()
        require_model(self._db.read(), name, embeddings)
        with self._db.write() as connection:
            remove_model(connection, name, embeddings)
