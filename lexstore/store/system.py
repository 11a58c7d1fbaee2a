"""The contract that every system of either task meets."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Any, ClassVar, Protocol

from lexstore.store.database import Database

if TYPE_CHECKING:
    import pyarrow as pa


class System(Protocol):
    """A frozen dataclass of settings, which can be sent to another process.

    A system whose answers also rest on something in the store, such as a trained model, adds a
    method `settings(db)` that describes it. One that keeps costly evidence in the store adds
    `prepare_items(db, items)`, which a saved batch calls and a single question does not.
    """

    __dataclass_fields__: ClassVar[dict[str, Any]]

    @property
    def name(self) -> str: ...

    @property
    def chunk_size(self) -> int:
        """How many items to answer at a time."""

    def prepare(self, db: Database) -> None:
        """Make the one-off writes that answering needs. Cheap when they have been made."""

    def answer(self, db: Database, items: "pa.Table") -> "pa.Table":
        """Answer without writing. Each answer repeats its item's `item` and rests on it alone."""


def settings_of(db: Database, system: System) -> dict[str, Any]:
    return asdict(system) | (system.settings(db) if hasattr(system, "settings") else {})
