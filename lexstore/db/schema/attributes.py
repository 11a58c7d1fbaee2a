"""The answers of saved `discriminate` runs."""

import sqlalchemy as sa

from lexstore.db.schema.base import column, metadata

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
