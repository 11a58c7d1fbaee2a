"""The tables and views that leave the store, as files or for PostgreSQL, and how they join."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Relation:
    """`key` and each of `indexes` are column names with spaces between.

    `synset_columns` always name a synset that exists. A run's synsets need not: they may have been
    accepted and then undone.
    """

    name: str
    key: str = ""
    indexes: tuple[str, ...] = ()
    synset_columns: tuple[str, ...] = ()


ENDS = ("source_id", "target_id")
SYNSET = ("synset_id",)

RELATIONS = (
    Relation("wordnet", "checksum"),
    Relation("synsets", "id", ("name",)),
    Relation("senses", "synset_id position", ("form", "lemma", "sense_key"), SYNSET),
    Relation("relations", "source_id relation target_id", ("target_id",), ENDS),
    Relation("sense_relations", "source_id position", ENDS[1:], ENDS),
    Relation("examples", "synset_id position", (), SYNSET),
    Relation("verb_frames", "synset_id sense_key frame", (), SYNSET),
    Relation("inflections", "form pos base"),
    Relation("wordnet_details", "", SYNSET),
    Relation(
        "hypernym_closure", "synset_id ancestor_id", ("ancestor_id",), (*SYNSET, "ancestor_id")
    ),
    Relation("dictionary_senses", "dictionary position", ("term",)),
    Relation("translation_lexicons", "lang lexicon"),
    Relation("translated_senses", "", ("form", "synset_id"), SYNSET),
    Relation("translated_texts", "", SYNSET, SYNSET),
    Relation("accepted_senses", "", ("term", "synset_id"), (*SYNSET, "target_id")),
    Relation("runs", "run_id"),
    Relation("placements", "run_id item rank", ("synset_id",)),
    Relation("attribute_decisions", "run_id item"),
    Relation("placement_results", "run_id item rank", ("term", "synset_id")),
    Relation("attribute_results", "run_id item"),
    Relation("run_metrics", "run_id metric"),
    Relation("placement_scores", "run_id"),
    Relation("placement_scores_by_category", "run_id category"),
    Relation("attribute_scores", "run_id"),
    Relation("attribute_scores_by_category", "run_id category"),
    Relation("precision_by_coverage", "run_id threshold"),
    Relation("sweep_points", "run_id gloss_size"),
)
