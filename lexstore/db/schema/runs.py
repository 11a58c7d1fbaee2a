"""Saved batches, the answers of each task, and their evaluation."""

import sqlalchemy as sa

from lexstore.db.schema.base import column, metadata

runs = sa.Table(
    "runs",
    metadata,
    column("run_id", sa.Integer, "Counts up from 1", key=True),
    column("task", sa.Text, "place, discriminate or sweep"),
    column("system", sa.Text, "The system that answered"),
    column("settings", sa.JSON, "The system's settings"),
    column("source", sa.Text, "The file or dictionary that the items came from"),
    column("items", sa.Integer, "How many items were given"),
    column("created_at", sa.DateTime, "When the run was saved, in UTC"),
    column("trained_items", sa.Integer, "Evaluated items that it was trained on", nullable=True),
    comment="A saved batch",
)

placements = sa.Table(
    "placements",
    metadata,
    column("run_id", sa.Integer, "The run that gave the answer"),
    column("item", sa.Integer, "The sense's place in the input, from 0"),
    column("sense_id", sa.Text, "The input's id for the sense"),
    column("term", sa.Text, "The headword"),
    column("pos", sa.Text, "n, v, a or r, as given or as the system took it", nullable=True),
    column("definition", sa.Text, "The definition that was placed", nullable=True),
    column("rank", sa.Integer, "1 for the best candidate"),
    column("synset_id", sa.Text, "The candidate; NULL if the sense is unplaced", nullable=True),
    column("operation", sa.Text, "merge into the synset, or attach under it", nullable=True),
    column(
        "verdict",
        sa.Text,
        "known sense, new word, new concept, obsolete or unplaced",
        nullable=True,
    ),
    column("score", sa.Double, "The system's own score; higher is better", nullable=True),
    column("confidence", sa.Double, "Chance of being right, if the system knows", nullable=True),
    column("path", sa.Text, "The synsets from a root down to the candidate", nullable=True),
    column("evidence", sa.Text, "Why, in words"),
    column("phrases", sa.ARRAY(sa.Text), "Words of the definition that matched", nullable=True),
    column(
        "suggested_parent",
        sa.Text,
        "Another row that it may belong under: its term, or term [id]",
        nullable=True,
    ),
    column(
        "suggested_parent_confidence",
        sa.Double,
        "Chance that this is its right place",
        nullable=True,
    ),
    column(
        "possible_duplicate",
        sa.Text,
        "Another row that may be the same sense, named likewise",
        nullable=True,
    ),
    column(
        "possible_duplicate_confidence",
        sa.Double,
        "Chance that it is the same sense",
        nullable=True,
    ),
    column("synonyms", sa.ARRAY(sa.Text), "The input's other words for the sense", nullable=True),
    column("relation", sa.Text, "hypernym or instance_hypernym", nullable=True),
    column("domain", sa.Text, "The input's subject field", nullable=True),
    column("example", sa.Text, "The input's example", nullable=True),
    column("is_pos_guessed", sa.Boolean, "Whether the input gave no pos", nullable=True),
    column("synset_name", sa.Text, "The candidate's name when it was placed", nullable=True),
    column("translations", sa.JSON, "The input's texts in other languages", nullable=True),
    comment="A candidate place for a sense",
)

# Scores are stored rather than computed by a view, because they are measured on the wordnet as it
# was ingested, and must not change when senses are accepted later.
placement_judgements = sa.Table(
    "placement_judgements",
    metadata,
    column("run_id", sa.Integer, "The evaluated run"),
    column("item", sa.Integer, "The sense's place in the input, from 0"),
    column("gold_id", sa.Text, "The right synset"),
    column("gold_operation", sa.Text, "The right operation: merge or attach"),
    column("gold_rank", sa.Integer, "The right synset's rank among the answers", nullable=True),
    column("wu_palmer", sa.Double, "Task 14's score; NULL if unanswered", nullable=True),
    column("lemma_match", sa.Boolean, "Whether answer and gold share a word", nullable=True),
    column("operation_match", sa.Boolean, "Whether the operation is right", nullable=True),
    column(
        "gold_ids", sa.ARRAY(sa.Text), "All the right synsets, as the key lists them", nullable=True
    ),
    comment="A sense of an evaluated run: its right place, and how near the first answer came",
)

sweep_points = sa.Table(
    "sweep_points",
    metadata,
    column("run_id", sa.Integer, "The sweep"),
    column("gloss_size", sa.Integer, "The size that glosses were cut to"),
    column("tokens", sa.BigInteger, "Tokens left in all glosses at that size"),
    column("wu_palmer", sa.Double, "Mean Wu & Palmer score of the answered senses"),
    column("lemma_match", sa.Double, "Share of the answers that share a word with the gold"),
    column("recall", sa.Double, "Share of the senses that were answered"),
    column("f1", sa.Double, "Harmonic mean of wu_palmer and recall"),
    comment="An overlap profile's scores at one gloss size",
)

attribute_decisions = sa.Table(
    "attribute_decisions",
    metadata,
    column("run_id", sa.Integer, "The run that judged the triple"),
    column("item", sa.Integer, "The triple's place in the input, from 0"),
    column("concept1", sa.Text, "The concept that may have the attribute"),
    column("concept2", sa.Text, "The concept that may lack it"),
    column("attribute", sa.Text, "The attribute"),
    column(
        "discriminative", sa.Boolean, "Whether concept1 has the attribute and concept2 lacks it"
    ),
    column("probability", sa.Double, "How likely that is, from a learned system", nullable=True),
    column("evidence", sa.Text, "The reason for the answer, in words"),
    column(
        "decided_by",
        sa.Text,
        "The part of the system that decided, or none if the answer is the default no",
        nullable=True,
    ),
    column(
        "distance1",
        sa.Integer,
        "Hypernym links from concept1 to the nearest definition that holds the attribute",
        nullable=True,
    ),
    column("distance2", sa.Integer, "The same for concept2", nullable=True),
    column(
        "unknown_words",
        sa.ARRAY(sa.Text),
        "Words of the triple that the wordnet or the space lacks",
        nullable=True,
    ),
    column("label", sa.Boolean, "The right answer, if the input gave one", nullable=True),
    comment="A judged triple",
)

attribute_categories = sa.Table(
    "attribute_categories",
    metadata,
    column("run_id", sa.Integer, "The evaluated run"),
    column("attribute", sa.Text, "An attribute of the run"),
    column("category", sa.Text, "One of its categories"),
    comment="A category of an attribute, from the categories file that evaluate was given",
)
