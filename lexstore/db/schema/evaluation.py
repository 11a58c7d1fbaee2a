"""What `evaluate placements` and `evaluate sweep` found.

Scores are kept rather than derived by a view, because they rest on the wordnet as it was ingested
and accepted senses must not move them.
"""

import sqlalchemy as sa

from lexstore.db.schema.base import column, metadata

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
