"""Users' own overlap profiles. The `profiles` view adds the Duluth presets."""

import sqlalchemy as sa

from lexstore.db.schema.base import column, metadata

saved_profiles = sa.Table(
    "saved_profiles",
    metadata,
    column("name", sa.Text, "What the profile is called"),
    column("relations", sa.ARRAY(sa.Text), "Relations whose glosses extend a gloss, in order"),
    column("stoplist", sa.ARRAY(sa.Text), "Words that are left out"),
    column("min_word_length", sa.Integer, "Shorter words are left out"),
    column("gloss_size", sa.Integer, "Tokens kept of an extended gloss, or all", nullable=True),
    column("unit", sa.Text, "word or trigram"),
    column("compounds", sa.Text, "Where compounds become one token: none, wordnet or both"),
    column("expand_definition", sa.Boolean, "Whether the outside definition is extended too"),
    comment="An overlap profile that a user saved",
)
