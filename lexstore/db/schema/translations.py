"""Other languages. Rows name interlingual ids, so they stay right if the wordnet is replaced."""

import sqlalchemy as sa

from lexstore.db.schema.base import column, metadata

translation_lexicons = sa.Table(
    "translation_lexicons",
    metadata,
    column("lang", sa.Text, "Its language in BCP 47, as in es"),
    column("lexicon", sa.Text, "Its name"),
    column("nltk_code", sa.Text, "Its language as NLTK names it, as in spa"),
    column("version", sa.Text, "Its version", nullable=True),
    column("url", sa.Text, "Its home page", nullable=True),
    column("license", sa.Text, "Its licence, by name or URL", nullable=True),
    column("license_text", sa.Text, "The LICENSE file that came with it", nullable=True),
    column("synsets", sa.Integer, "How many of its synsets were attached"),
    column("unmapped_synsets", sa.Integer, "How many had no counterpart in the wordnet"),
    comment="A wordnet that was ingested as translations",
)

translation_items = sa.Table(
    "translation_items",
    metadata,
    column("lang", sa.Text, "Its lexicon's language"),
    column("lexicon", sa.Text, "Its lexicon's name"),
    column("kind", sa.Text, "lemma, inflection, definition, example or id"),
    column("ili", sa.Text, "The interlingual id of its synset"),
    column("text", sa.Text, "The lemma, definition, example or id"),
    column("form", sa.Text, "The spelling that finds it", nullable=True),
    column("sense_number", sa.Integer, "Rank among the senses of this form and pos"),
    column("position", sa.Integer, "Its line or element in the file"),
    comment="Internal: what a lexicon says of a synset",
)
