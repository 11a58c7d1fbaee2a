"""The attribute systems, by name. A module is imported only when its system is asked for."""

from dataclasses import fields
from pkgutil import resolve_name
from typing import Any

from lexstore.errors import LexstoreError
from lexstore.store.system import System

SYSTEMS = {
    "learned": "lexstore.attributes.learned.system:Learned",
    "learned-large": "lexstore.attributes.learned.large:LearnedLarge",
    "def": "lexstore.attributes.meaning_space:Def",
    "def-sim": "lexstore.attributes.meaning_space:DefSim",
    "sim": "lexstore.attributes.meaning_space:Sim",
    "sub": "lexstore.attributes.meaning_space:Sub",
    "def-emb-sim": "lexstore.attributes.meaning_space:DefEmbSim",
    "def-emb-sub": "lexstore.attributes.meaning_space:DefEmbSub",
}
DEFAULT_SYSTEM = "learned"
TRAINED_PER_SPACE = ("sub", "def-sim", "def-emb-sim", "def-emb-sub")


def make_systems(names: list[str], **settings: Any) -> list[System]:
    """Give each system those of the settings that it has. A setting of None is not set."""
    kinds = [_kind(name) for name in dict.fromkeys(names)]
    given = {key: value for key, value in settings.items() if value is not None}
    for key in given:
        if not any(key in _setting_names(kind) for kind in kinds):
            takers = [name for name in SYSTEMS if key in _setting_names(_kind(name))]
            raise LexstoreError(
                f"--{key} does not apply to {' or '.join(names)}. Leave it out, or add --system "
                f"with one of: {', '.join(takers)}."
            )
    return [
        kind(**{key: given[key] for key in given.keys() & _setting_names(kind)}) for kind in kinds
    ]


def _kind(name: str) -> type[System]:
    if name not in SYSTEMS:
        raise LexstoreError(
            f"There is no attribute system called {name!r}. Choose from: {', '.join(SYSTEMS)}."
        )
    kind: type[System] = resolve_name(SYSTEMS[name])
    return kind


def _setting_names(kind: type[System]) -> set[str]:
    return {field.name for field in fields(kind)}
