"""The systems of `place`, by name. Every overlap profile is one too."""

from lexstore.db.database import Database
from lexstore.errors import unknown
from lexstore.runs.system import System, build_system

DEFAULT_SYSTEM = "ranker"

SYSTEMS = {
    "ranker": "lexstore.placement.ranker.system:Ranker",
    "first-word": "lexstore.placement.baselines:FirstWord",
    "random": "lexstore.placement.baselines:Random",
}
DULUTH = "lexstore.placement.duluth:Duluth"


def make_system(db: Database, name: str | None, *, top: int = 1, seed: int = 0) -> System:
    """The system so named. It takes those of `top` and `seed` that it has a field for."""
    name = (name or DEFAULT_SYSTEM).strip().lower()
    if name in SYSTEMS:
        return build_system(SYSTEMS[name], {"top": top, "seed": seed})
    from lexstore.lexicon.profile import all_profiles

    profiles = all_profiles(db)
    if name not in profiles:
        raise unknown("system", name, [*SYSTEMS, *profiles])
    return build_system(DULUTH, {"top": top, "profile": profiles[name]})
