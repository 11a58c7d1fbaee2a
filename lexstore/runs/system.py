"""The contract that every system of either task meets."""

import json
from abc import abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, fields
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, ClassVar, Protocol

from lexstore.db import catalog
from lexstore.db.database import Database
from lexstore.inference import checksum
from lexstore.progress import warn

if TYPE_CHECKING:
    import pyarrow as pa


class System(Protocol):
    """A frozen dataclass of settings, which can be sent to another process.

    A system inherits from this class, and needs only `name`, `chunk_size` and `answer`.
    """

    __dataclass_fields__: ClassVar[dict[str, Any]]

    @property
    @abstractmethod
    def name(self) -> str: ...

    @property
    @abstractmethod
    def chunk_size(self) -> int:
        """How many items to answer at a time."""

    @abstractmethod
    def answer(self, db: Database, items: "pa.Table") -> "pa.Table":
        """Answer without writing. Each answer repeats its item's `item` and rests on it alone."""

    def prepare(self, db: Database) -> None:
        """Make the one-off writes that answering needs. Cheap when they have been made."""
        return

    def keep_evidence(self, db: Database, items: "pa.Table") -> None:
        """Save costly evidence on a batch in the store, before this process answers it."""
        return

    def revise(self, db: Database, items: "pa.Table", answers: "pa.Table") -> "pa.Table":
        """A last step on a whole batch's answers, taken in this process and never on a cluster."""
        return answers

    def settings(self, db: Database) -> dict[str, Any]:
        """What a run records: the fields, and whatever else the answers rest on."""
        return asdict(self)

    def trained_on(self, db: Database) -> Collection[str]:
        """The task's keys of the items that the system in this store was fitted on."""
        return ()


def fingerprint(db: Database, system: System) -> str:
    """Equal only for stores and systems that give any item the same answer."""
    state = system.name, system.chunk_size, system.settings(db), db.revision, catalog.sources()
    return checksum(json.dumps(state))


def build_system(path: str, settings: Mapping[str, object]) -> System:
    """The class at `module:Name`, given those of the settings that it has a field for.

    Naming classes by their path spares each system the import of another's libraries.
    """
    own = {name: settings[name] for name in settings.keys() & setting_names(path)}
    system: System = resolve_name(path)(**own)
    return system


def setting_names(path: str) -> set[str]:
    return {field.name for field in fields(resolve_name(path))}


def note_training_items(db: Database, system: System, keys: Sequence[str], kind: str) -> int:
    """Count the items of an evaluation that the system was trained on, and warn of any."""
    seen = system.trained_on(db)
    if count := sum(key in seen for key in keys):
        warn(
            f"{system.name} was trained on {count:,} of these {len(keys):,} {kind}, and will look "
            "better on them than it is on new ones."
        )
    return count
