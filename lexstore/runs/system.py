"""The interface that every placement system and attribute system implements."""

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
        """Answer the items without writing to the store.

        Each answer carries its input row's `item` number, and must not depend on the other rows.
        """

    def prepare(self, db: Database) -> None:
        """Write the one-off data that `answer` needs. Cheap if the store already has it."""
        return

    def keep_evidence(self, db: Database, items: "pa.Table") -> None:
        """Cache costly evidence for these items in the store. Not called on cluster workers."""
        return

    def revise(self, db: Database, items: "pa.Table", answers: "pa.Table") -> "pa.Table":
        """Post-process a whole batch's answers. This runs locally, never on a cluster."""
        return answers

    def settings(self, db: Database) -> dict[str, Any]:
        """The settings that a run records: the fields, and anything else that affects answers."""
        return asdict(self)

    def trained_on(self, db: Database) -> Collection[str]:
        """The keys (checksums) of the items that this store's model was trained on."""
        return ()


def fingerprint(db: Database, system: System) -> str:
    """A hash of all that determines the answers: the system, its settings, the wordnet and SQL."""
    state = system.name, system.chunk_size, system.settings(db), db.revision, catalog.sources()
    return checksum(json.dumps(state))


def build_system(path: str, settings: Mapping[str, object]) -> System:
    """Instantiate the class at `module:Name`, with those of the settings that are its fields.

    Classes are named by path so that using one system does not import the libraries of the others.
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
