"""The attribute systems, by name."""

from lexstore.errors import LexstoreError, unknown
from lexstore.runs.system import System, build_system, setting_names

SYSTEMS = {
    "learned": "lexstore.attributes.learned.system:Learned",
    "learned-large": "lexstore.attributes.learned.large:LearnedLarge",
    "def": "lexstore.attributes.meaning_space.systems:Def",
    "def-sim": "lexstore.attributes.meaning_space.systems:DefSim",
    "sim": "lexstore.attributes.meaning_space.systems:Sim",
    "sub": "lexstore.attributes.meaning_space.systems:Sub",
    "def-emb-sim": "lexstore.attributes.meaning_space.systems:DefEmbSim",
    "def-emb-sub": "lexstore.attributes.meaning_space.systems:DefEmbSub",
}
DEFAULT_SYSTEM = "learned"
TRAINED_PER_SPACE = ("sub", "def-sim", "def-emb-sim", "def-emb-sub")


def make_systems(names: list[str], **settings: object) -> list[System]:
    """Give each system those of the settings that it has. A setting of None is not set."""
    for name in names:
        if name not in SYSTEMS:
            raise unknown("system", name, SYSTEMS)
    given = {key: value for key, value in settings.items() if value is not None}
    for key in given:
        if not any(key in setting_names(SYSTEMS[name]) for name in names):
            takers = [name for name, path in SYSTEMS.items() if key in setting_names(path)]
            raise LexstoreError(
                f"`{key}=` does not apply to {' or '.join(names)}. Leave it out, or choose one of "
                f"the systems {', '.join(takers)}."
            )
    return [build_system(SYSTEMS[name], given) for name in dict.fromkeys(names)]
