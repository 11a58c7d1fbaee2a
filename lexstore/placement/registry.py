"""The systems of `place`, by name. Every overlap profile is one too."""

from lexstore.db.database import Database
from lexstore.errors import LexstoreError, unknown
from lexstore.runs.system import System, build_system
from lexstore.tabular.arguments import parse_definition, parse_text

DEFAULT_SYSTEM = "ranker"

SYSTEMS = {
    "ranker": "lexstore.placement.ranker.system:Ranker",
    "first-word": "lexstore.placement.baselines:FirstWord",
    "random": "lexstore.placement.baselines:Random",
}
DULUTH = "lexstore.placement.duluth:Duluth"


def make_system(
    db: Database,
    name: str | None,
    *,
    top: int = 1,
    seed: int = 0,
    domain: str | None = None,
    under: str | None = None,
) -> System:
    """The system so named. It takes those of `top` and `seed` that it has a field for."""
    name = (name or DEFAULT_SYSTEM).strip().lower()
    settings: dict[str, object] = {"top": top, "seed": seed, "domain": parse_definition(domain)}
    if name != "ranker" and (domain or under):
        raise LexstoreError(f"Only the ranker takes `domain=` and `under=`, and {name} does not.")
    if under is not None:
        from lexstore.lexicon.lookup import resolve

        settings["under"] = resolve(db, parse_text(under))
    if name in SYSTEMS:
        return build_system(SYSTEMS[name], settings)
    from lexstore.lexicon.profile import all_profiles

    profiles = all_profiles(db)
    if name not in profiles:
        raise unknown("system", name, [*SYSTEMS, *profiles])
    return build_system(DULUTH, {"top": top, "profile": profiles[name]})


def with_judge(system: System, url: str | None, model: str | None) -> System:
    """The system, and the judge of its unsure answers if one is named."""
    if url is None and model is None:
        return system
    if not (url and model):
        raise LexstoreError("A judge needs both `judge=URL` and `judge_model=NAME`.")
    from lexstore.placement.judge.system import judged

    return judged(system, url, model)
