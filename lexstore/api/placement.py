"""Placing senses."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from lexstore.api.base import StoreBase
from lexstore.errors import LexstoreError
from lexstore.tabular.arguments import (
    parse_definition,
    parse_names,
    parse_numbers,
    parse_pos,
    parse_word,
)

if TYPE_CHECKING:
    import pyarrow as pa

    from lexstore.placement.evaluation import PlacementScore, SweepPoint
    from lexstore.placement.place import Placement
    from lexstore.placement.ranker.training import Training
    from lexstore.tabular.reader import Source


class PlacementMethods(StoreBase):
    def place(
        self,
        term: str,
        definition: str | None = None,
        *,
        pos: str | None = None,
        domain: str | None = None,
        under: str | None = None,
        system: str | None = None,
        top: int = 1,
        seed: int = 0,
        judge: str | None = None,
        judge_model: str | None = None,
    ) -> list["Placement"]:
        """Where one sense belongs: the `top` candidates, best first. Nothing is saved.

        `domain` is its subject, in your own words. `under` is a synset to stay at or below.
        """
        from lexstore.placement.place import place_one
        from lexstore.placement.registry import make_system

        sense = parse_word("term", term), parse_pos(pos), parse_definition(definition)
        chosen = make_system(self._db, system, top, seed, domain, under, judge, judge_model)
        return place_one(self._db, chosen, *sense)

    def place_batch(
        self,
        source: "Source | None" = None,
        *,
        dictionary: str | None = None,
        columns: Mapping[str, str] | None = None,
        lang: str | None = None,
        domain: str | None = None,
        under: str | None = None,
        system: str | None = None,
        top: int = 1,
        seed: int = 0,
        scheduler: str | None = None,
        judge: str | None = None,
        judge_model: str | None = None,
    ) -> "pa.Table":
        """Place the senses of a file, a table or an ingested dictionary, and save them as a run.

        `lang` is the language to read from a file that has several. By default it is the store's.
        """
        from lexstore.ingest.dictionary import load_dictionary
        from lexstore.ingest.glossaries.reader import read_glossary
        from lexstore.ingest.taxonomies.languages import LanguageChoice
        from lexstore.placement.place import place_many
        from lexstore.placement.registry import make_system

        if (source is None) == (dictionary is None):
            raise LexstoreError("Give either a file or a dictionary's name.")
        if dictionary is not None and (columns or lang):
            option = "`columns=`" if columns else "`lang=`"
            raise LexstoreError(f"{option} applies only to a file. Leave it out for a dictionary.")
        if dictionary is None:
            language = LanguageChoice.of(self._db, lang)
            senses = read_glossary(source, columns=columns, language=language)
        else:
            senses = load_dictionary(self._db, dictionary)
        chosen = make_system(self._db, system, top, seed, domain, under, judge, judge_model)
        return place_many(self._db, chosen, senses, scheduler)

    def task_answers(self, placements: "pa.Table") -> "pa.Table":
        """The rows of `place_batch` in the columns of Task 14's answer format."""
        from lexstore.placement.place import as_task_answers

        return as_task_answers(self._db, placements)

    def train_placements(
        self,
        source: "Source | None" = None,
        key: "Source | None" = None,
        *,
        columns: Mapping[str, str] | None = None,
    ) -> "Training":
        """Adapt the ranker to a marked review sheet, or to senses as for `evaluate_placements`.

        With no `source`, it trains on the accepted senses. The result is kept in the store, in
        place of any earlier training.
        """
        from lexstore.placement.ranker.training import train
        from lexstore.placement.reviewed_senses import read_labelled

        if source is None and (key is not None or columns):
            raise LexstoreError("`key=FILE` and `columns=` go with a file of senses. Name it too.")
        return train(self._db, read_labelled(self._db, source, key, columns))

    def evaluate_placements(
        self,
        source: "Source | None" = None,
        key: "Source | None" = None,
        *,
        systems: str | Sequence[str] | None = None,
        answers: "Source | None" = None,
        columns: Mapping[str, str] | None = None,
        domain: str | None = None,
        seed: int = 0,
        scheduler: str | None = None,
    ) -> list["PlacementScore"]:
        """Task 14's metrics for `systems` on the senses of `source`, or for a file of `answers`.

        The right places are in `key`, or else in the synset and operation columns of `source`.
        With no senses, some of the store's own leaves are hidden and placed again. Each system's
        answers are saved as a run.
        """
        from lexstore.placement.evaluation import TOP, evaluate_answer_file, evaluate_systems
        from lexstore.placement.registry import DEFAULT_SYSTEM, make_system

        scores = []
        if answers is not None:
            gold = source if key is None else key
            if gold is None:
                raise LexstoreError("Answers are scored against a key. Add `key=FILE`.")
            if not systems and (columns or domain or scheduler):
                raise LexstoreError("`columns=`, `domain=` and `scheduler=` need a system to run.")
            scores.append(evaluate_answer_file(self._db, answers, gold, source))
        if systems or answers is None:
            if source is None and key is not None:
                raise LexstoreError("Name the file of senses to place, or give `answers=FILE`.")
            names = parse_names(systems) or [DEFAULT_SYSTEM]
            chosen = [make_system(self._db, name, TOP, seed, domain) for name in names]
            scores += evaluate_systems(self._db, chosen, source, key, columns, scheduler, seed)
        return scores

    def evaluate_sweep(
        self,
        source: "Source",
        key: "Source | None" = None,
        *,
        profile: str = "duluth1",
        sizes: int | Sequence[int] = (),
        columns: Mapping[str, str] | None = None,
    ) -> list["SweepPoint"]:
        """Score a profile at each gloss size: by default, the Duluth paper's Table 2."""
        from lexstore.lexicon.profile import load_profile
        from lexstore.placement.evaluation import evaluate_gloss_sizes

        chosen = load_profile(self._db, profile)
        return evaluate_gloss_sizes(self._db, chosen, parse_numbers(sizes), source, key, columns)
