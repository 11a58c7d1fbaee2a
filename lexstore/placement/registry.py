"""The systems of `place`, by name. Every overlap profile is one too."""

from dataclasses import fields
from pkgutil import resolve_name

from lexstore.errors import LexstoreError
from lexstore.lexicon.profile import all_profiles
from lexstore.store.database import Database
from lexstore.store.system import System

DEFAULT_SYSTEM = "ranker"

# Imported on demand, so that no system pays for another's libraries.
SYSTEMS = {
    "ranker": "lexstore.placement.ranker.system:Ranker",
    "first-word": "lexstore.placement.baselines:FirstWord",
    "random": "lexstore.placement.baselines:Random",
}


def make_system(db: Database, name: str | None, *, top: int = 1, seed: int = 0) -> System:
    """The system so named. It takes those of `top` and `seed` that it has a field for.

    A system answers with the columns item, rank, synset_id, operation and evidence, and may add
    others of the `placements` table. An item that it cannot place gets one row with no synset.
    """
    name = (name or DEFAULT_SYSTEM).lower()
    if name in SYSTEMS:
        kind = resolve_name(SYSTEMS[name])
        options = {"top": top, "seed": seed}
        system: System = kind(
            **{f.name: options[f.name] for f in fields(kind) if f.name in options}
        )
        return system
    profiles = all_profiles(db)
    if name not in profiles:
        raise LexstoreError(
            f"There is no system {name!r}. Choose from: {', '.join([*SYSTEMS, *profiles])}."
        )
    from lexstore.placement.duluth import Duluth

    return Duluth(profiles[name], top)
