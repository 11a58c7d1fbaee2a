"""The systems of `place`, by name. Every overlap profile is one too."""

from lexstore.db.database import Database
from lexstore.errors import LexstoreError, unknown
from lexstore.runs.system import System, build_system
from lexstore.tabular.arguments import parse_definition, parse_text, parse_top

DEFAULT_SYSTEM = "ranker"

SYSTEMS = {
    "ranker": "lexstore.placement.ranker.system:Ranker",
    "first-word": "lexstore.placement.baselines:FirstWord",
    "random": "lexstore.placement.baselines:Random",
}
JUDGED_RANKER = "lexstore.placement.judge.system:JudgedRanker"
DULUTH = "lexstore.placement.duluth:Duluth"


def make_system(
    db: Database,
    name: str | None,
    top: int = 1,
    seed: int = 0,
    domain: str | None = None,
    under: str | None = None,
    judge: str | None = None,
    judge_model: str | None = None,
) -> System:
    """The system so named. It takes those of `top` and `seed` that it has a field for."""
    from lexstore.lexicon.lookup import resolve
    from lexstore.lexicon.profile import all_profiles

    name = (name or DEFAULT_SYSTEM).strip().lower()
    if name != "ranker" and (domain or under):
        raise LexstoreError(f"Only the ranker takes `domain=` and `under=`, and {name} does not.")
    settings: dict[str, object] = {"top": parse_top(top), "seed": seed}
    settings["domain"] = parse_definition(domain)
    if under is not None:
        settings["under"] = resolve(db, parse_text(under))
    if judge is not None or judge_model is not None:
        if not (judge and judge_model):
            raise LexstoreError("A judge needs both `judge=URL` and `judge_model=NAME`.")
        if name != "ranker":
            raise LexstoreError(
                f"A judge chooses among the ranker's candidates, not those of {name}. "
                "Leave out `system=` or `judge=`."
            )
        from lexstore.placement.judge.client import parse_base_url

        settings |= {"judge": parse_base_url(judge), "judge_model": judge_model.strip()}
        return build_system(JUDGED_RANKER, settings)
    if name in SYSTEMS:
        return build_system(SYSTEMS[name], settings)
    profiles = all_profiles(db)
    if name not in profiles:
        raise unknown("system", name, [*SYSTEMS, *profiles])
    return build_system(DULUTH, settings | {"profile": profiles[name]})
