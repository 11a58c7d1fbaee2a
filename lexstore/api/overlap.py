"""Gloss overlaps and their profiles."""

import os
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from lexstore.api.base import StoreBase
from lexstore.db.location import PathLike
from lexstore.errors import LexstoreError
from lexstore.tabular.arguments import parse_definition, parse_names, parse_pos, parse_top

if TYPE_CHECKING:
    from lexstore.lexicon.overlap import Overlap
    from lexstore.lexicon.profile import Compounds, Profile, Unit


class OverlapMethods(StoreBase):
    def overlap(
        self, text: str, profile: str = "duluth4", *, pos: str | None = None, top: int = 10
    ) -> list["Overlap"]:
        """The synsets whose glosses share most with `text`, best first."""
        from lexstore.lexicon.overlap import best_overlaps
        from lexstore.lexicon.profile import keep_postings, load_profile

        text, pos, top = parse_definition(text) or "", parse_pos(pos), parse_top(top)
        chosen = load_profile(self._db, profile)
        keep_postings(self._db, chosen.name)
        return best_overlaps(self._db, text, chosen, pos, top)

    def profiles(self) -> list["Profile"]:
        """The Duluth presets and the saved profiles."""
        from lexstore.lexicon.profile import all_profiles

        return list(all_profiles(self._db).values())

    def profile(
        self,
        name: str,
        base: str = "duluth4",
        *,
        relations: str | Sequence[str] | None = None,
        stoplist: PathLike | Iterable[str] | None = None,
        min_word_length: int | None = None,
        gloss_size: int | None = None,
        unit: "Unit | None" = None,
        compounds: "Compounds | None" = None,
        expand_definition: bool | None = None,
    ) -> "Profile":
        """Save `base`, with the settings given, as `name`, which is then a system of `place` too.

        `stoplist` is a file, the words themselves, "default" or "none".
        A `gloss_size` of 0 keeps whole glosses.
        """
        from lexstore.ingest.stoplist import as_tokens, read_stoplist
        from lexstore.lexicon.profile import load_profile, save_profile
        from lexstore.placement.registry import SYSTEMS

        if name.strip().lower() in SYSTEMS:
            raise LexstoreError(f"{name} is a system of place. Give the profile another name.")
        if isinstance(stoplist, str | os.PathLike):
            stoplist = read_stoplist(self._db.read(), stoplist)
        followed = [name for name in dict.fromkeys(parse_names(relations)) if name != "none"]
        given = {
            "relations": None if relations is None else followed,
            "stoplist": None if stoplist is None else as_tokens(self._db.read(), stoplist),
            "min_word_length": min_word_length,
            "gloss_size": gloss_size,
            "unit": unit,
            "compounds": compounds,
            "expand_definition": expand_definition,
        }
        changes = {setting: value for setting, value in given.items() if value is not None}
        unlimited = {"gloss_size": None} if gloss_size == 0 else {}
        return save_profile(self._db, load_profile(self._db, base), name, changes | unlimited)

    def remove_profile(self, name: str) -> None:
        """Forget a saved profile. Runs that used it keep its settings."""
        from lexstore.lexicon.profile import remove_profile

        remove_profile(self._db, name)
