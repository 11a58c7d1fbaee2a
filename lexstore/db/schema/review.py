"""What people decided about senses, and when they had it applied."""

import sqlalchemy as sa

from lexstore.db.schema.base import column, metadata
from lexstore.db.schema.history import TRANSLATIONS

acceptances = sa.Table(
    "acceptances",
    metadata,
    column("acceptance_id", sa.Integer, "Counts up from 1", key=True),
    column("source", sa.Text, "The file or run that was accepted"),
    column("accepted_at", sa.DateTime, "When, in UTC"),
    comment="One use of accept or edit that changed something",
)

acceptance_entries = sa.Table(
    "acceptance_entries",
    metadata,
    column("acceptance_id", sa.Integer, "The acceptance that made the entry"),
    column("position", sa.Integer, "Order within the acceptance"),
    column("serial", sa.Text, "What stands for the sense in all of its entries"),
    column("source_run", sa.Integer, "The run that placed the sense, if any", nullable=True),
    column("sense_id", sa.Text, "The input's id for the sense", nullable=True),
    column("term", sa.Text, "The headword"),
    column("pos", sa.Text, "n, v, a or r"),
    column("definition", sa.Text, "The definition, if there is one", nullable=True),
    column("operation", sa.Text, "merge, attach or withdraw"),
    column("target_id", sa.Text, "The synset that the sense is merged into or attached under"),
    column("review_key", sa.Text, "That of its row in a review sheet, if any", nullable=True),
    column("synset_id", sa.Text, "The synset that the sense is in", nullable=True),
    column("own_id", sa.Text, "The input's id, unless that only counts rows", nullable=True),
    column("relation", sa.Text, "hypernym or instance_hypernym, if attached", nullable=True),
    column("other_parents", sa.ARRAY(sa.Text), "Its parents beside the target", nullable=True),
    column("synonyms", sa.ARRAY(sa.Text), "Its other words", nullable=True),
    column("examples", sa.ARRAY(sa.Text), "Its examples", nullable=True),
    column("domain", sa.Text, "Its subject field, as it was written", nullable=True),
    column("domain_id", sa.Text, "The synset of that field, if it is linked to one", nullable=True),
    column("scopes", sa.ARRAY(sa.Text), "The scope of its term and of each synonym", nullable=True),
    column("definition_source", sa.Text, "Where its definition comes from", nullable=True),
    column("translations", TRANSLATIONS, "Its texts in other languages", nullable=True),
    comment="What one acceptance said about one sense; the latest entry holds",
)

review_steps = sa.Table(
    "review_steps",
    metadata,
    column("run_id", sa.Integer, "The run under review"),
    column("item", sa.Integer, "The sense's place in the input, from 0"),
    column("decided_at", sa.DateTime, "When, in UTC; rows decided together share it"),
    column("accept", sa.Text, "yes, no or skip", nullable=True),
    column("relation", sa.Text, "hypernym, instance_hypernym or same_as", nullable=True),
    column("target_id", sa.Text, "The chosen synset", nullable=True),
    column("target_item", sa.Integer, "The chosen row of the same run", nullable=True),
    column("term", sa.Text, "The term, if edited", nullable=True),
    column("definition", sa.Text, "The definition, if edited", nullable=True),
    column("similar_items", sa.ARRAY(sa.Integer), "The rows that this correction ranks again"),
    column("similarities", sa.ARRAY(sa.Double), "The cosine of each of those with this row"),
    comment="Internal: each decision in the review app; review_decisions has those that hold",
)
