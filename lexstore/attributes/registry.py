"""The attribute systems, by name."""

from collections.abc import Mapping, Sequence
from typing import Any

from lexstore.errors import LexstoreError, unknown
from lexstore.progress import warn
from lexstore.runs.system import System, build_system
from lexstore.tabular.arguments import parse_names

LEARNED = {
    "learned": "lexstore.attributes.learned.system:Learned",
    "learned-large": "lexstore.attributes.learned.large:LearnedLarge",
}
PAPER_SYSTEM = "lexstore.attributes.meaning_space.system:PaperSystem"
# Each of the paper's systems passes a triple down these components until one decides.
COMPONENTS = {
    "def": ["def"],
    "def-sim": ["def", "def-sim"],
    "sim": ["sim"],
    "sub": ["sub"],
    "def-emb-sim": ["def", "def-sim", "sim"],
    "def-emb-sub": ["def", "def-sim", "sub"],
}
SYSTEMS = LEARNED | dict.fromkeys(COMPONENTS, PAPER_SYSTEM)
DEFAULT_SYSTEM = "learned"
PAPERS_BEST = "def-emb-sim"
TRAINED_PER_SPACE = ("sub", "def-sim", "def-emb-sim", "def-emb-sub")
SYSTEMS_BY_SETTING = {
    "extras": ("def", "def-sim", "def-emb-sim", "def-emb-sub"),
    "embeddings": ("def-sim", "sim", "sub", "def-emb-sim", "def-emb-sub"),
    "upper": ("def-sim", "def-emb-sim", "def-emb-sub"),
    "lower": ("def-sim", "def-emb-sim", "def-emb-sub"),
}


def make_systems(named: str | Sequence[str] | None, settings: Mapping[str, Any]) -> list[System]:
    """The systems so named, or the default. A setting of None is not set."""
    for key in settings.keys() - SYSTEMS_BY_SETTING.keys():
        raise TypeError(f"unexpected keyword argument {key!r}")
    extras = tuple(sorted(set(parse_names(settings.get("extras"))))) or None
    settings = {**settings, "extras": extras}
    given = {key: value for key, value in settings.items() if value is not None}
    names = parse_names(named) or [PAPERS_BEST if given else DEFAULT_SYSTEM]
    if given and not parse_names(named):
        warn(f"Using {PAPERS_BEST}: these settings belong to the paper's systems.")
    if names == ["def"]:
        # `def` uses no vectors, but accepts `embeddings` so that a loop can pass it to every
        # system.
        given.pop("embeddings", None)
    for name in names:
        if name not in SYSTEMS:
            raise unknown("system", name, SYSTEMS)
    for key in given:
        if set(names).isdisjoint(SYSTEMS_BY_SETTING[key]):
            raise LexstoreError(
                f"`{key}=` does not apply to {' or '.join(names)}. Leave it out, or choose one of "
                f"the systems {', '.join(SYSTEMS_BY_SETTING[key])}."
            )
    return [build_system(SYSTEMS[name], given | {"name": name}) for name in dict.fromkeys(names)]
