"""Gloss overlaps and their profiles."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from lexstore.api.base import StoreBase
from lexstore.db.location import PathLike
from lexstore.errors import LexstoreError
from lexstore.lexicon.hierarchy import relations_named
from lexstore.lexicon.overlap import best_overlaps
from lexstore.lexicon.profile import (
    PRESETS,
    Compounds,
    Profile,
    Unit,
    all_profiles,
    load_profile,
    remove_profile,
    save_profile,
)
from lexstore.lexicon.results import Overlap
from lexstore.tabular.arguments import parse_definition, parse_names, parse_pos, parse_top


class OverlapMethods(StoreBase):
    def overlap(
        self, text: str, profile: str = "duluth4", *, pos: str | None = None, top: int = 10
    ) -> list[Overlap]:
        """The synsets whose glosses share most with `text`, best first."""
        text, pos, top = parse_definition(text) or "", parse_pos(pos), parse_top(top)
        return best_overlaps(self._db, text, load_profile(self._db, profile), pos, top)

    def profiles(self) -> list[Profile]:
        """The Duluth presets and the saved profiles."""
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
        unit: Unit | None = None,
        compounds: Compounds | None = None,
        expand_definition: bool | None = None,
    ) -> Profile:
        """Save `base`, with the settings given, as `name`, which is then a system of `place` too.

        `stoplist` is a file, the words themselves, "default" or "none".
        A `gloss_size` of 0 keeps whole glosses.
        """
        from lexstore.ingest.stoplist import as_tokens, read_stoplist
        from lexstore.placement.registry import SYSTEMS

        changes: dict[str, Any] = {"name": name.strip().lower()}
        if changes["name"] in ("", *PRESETS, *SYSTEMS):
            raise LexstoreError(f"{name!r} is empty or a system of place. Choose another name.")
        if relations is not None:
            followed = [each for each in dict.fromkeys(parse_names(relations)) if each != "none"]
            relations_named(self._db, followed)
            changes["relations"] = followed
        if isinstance(stoplist, str | os.PathLike):
            stoplist = read_stoplist(self._db.read(), stoplist)
        if stoplist is not None:
            changes["stoplist"] = as_tokens(self._db.read(), stoplist)
        if gloss_size is not None:
            changes["gloss_size"] = gloss_size or None
        others = {
            "min_word_length": min_word_length,
            "unit": unit,
            "compounds": compounds,
            "expand_definition": expand_definition,
        }
        changes |= {setting: value for setting, value in others.items() if value is not None}
        profile = replace(load_profile(self._db, base), **changes)
        save_profile(self._db, profile)
        return profile

    def remove_profile(self, name: str) -> None:
        """Forget a saved profile. Runs that used it keep its settings."""
        remove_profile(self._db, name)
