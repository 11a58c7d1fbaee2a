"""A hierarchy's release and its log of changes. The wordnet's rows are derived from them."""

from typing import Any

import sqlalchemy as sa
from duckdb_sqlalchemy.datatypes import Struct

from lexstore.db.schema.base import column, metadata

TEXTS = sa.ARRAY(sa.Text)
TRANSLATIONS = sa.ARRAY(Struct({"lang": sa.Text, "kind": sa.Text, "text": sa.Text}))


def _record() -> list[sa.Column[Any]]:
    return [
        column("id", sa.Text, "The concept's id"),
        column("number", sa.BigInteger, "Its place in the file; accepted concepts come last"),
        column("pos", sa.Text, "n, v, a or r"),
        column("label", sa.Text, "Its preferred label"),
        column("definition", sa.Text, "Its definition, which may be empty"),
        column("synonyms", TEXTS, "Its other words"),
        column("scopes", TEXTS, "The scope of each synonym"),
        column("examples", TEXTS, "Its examples"),
        column("parents", TEXTS, "The ids of its parents"),
        column("classes", TEXTS, "Those of the parents that it is an instance of"),
        column("scheme", sa.Text, "Its concept scheme or OBO namespace, which may be empty"),
        column("is_obsolete", sa.Boolean, "Whether it is obsolete"),
        column("replaced_by", TEXTS, "The ids of the concepts that replace it"),
        column("translations", TRANSLATIONS, "Its texts in other languages", nullable=True),
    ]


release_concepts = sa.Table(
    "release_concepts",
    metadata,
    *_record(),
    comment="Internal: a concept of a taxonomy, as its file has it",
)

changed_concepts = sa.Table(
    "changed_concepts",
    metadata,
    *_record(),
    column("domain_id", sa.Text, "The synset of its subject field", nullable=True),
    comment="Internal: a concept that the log changes, as it is now",
)

change_log = sa.Table(
    "change_log",
    metadata,
    column("change_id", sa.Integer, "Counts up from 1"),
    column("acceptance_id", sa.Integer, "NULL for an edit made in SQL", nullable=True),
    column("kind", sa.Text, "The type of change"),
    column("synset_id", sa.Text, "The one concept that it changes"),
    column("old_value", sa.Text, "The text that goes", nullable=True),
    column("new_value", sa.Text, "The text that comes, or a replacement's id", nullable=True),
    column("qualifier", sa.Text, "A relation, a scope, or what the text is", nullable=True),
    column("old_parents", TEXTS, "The parents that the concept leaves"),
    column("new_parents", TEXTS, "The parents that it joins"),
    column("pos", sa.Text, "A new concept's part of speech", nullable=True),
    column("definition", sa.Text, "A new concept's definition", nullable=True),
    column("definition_source", sa.Text, "Where the definition comes from", nullable=True),
    column("creator", sa.Text, "Who made the change", nullable=True),
    column("changed_at", sa.DateTime, "When, in UTC"),
    column("status", sa.Text, "applied, published, waiting or superseded"),
    column("reason", sa.Text, "Why it waits", nullable=True),
    comment="Internal: the log that the view `changes` shows",
)

retired_ids = sa.Table(
    "retired_ids",
    metadata,
    column("id", sa.Text, "An id that a concept once had", key=True),
    column("label", sa.Text, "That concept's label"),
    column("replaced_by", sa.Text, "The id that a release gave the concept", nullable=True),
    comment="Internal: an id that is never given to another concept",
)

original_synsets = sa.Table(
    "original_synsets",
    metadata,
    column("id", sa.Text, "A wordnet's synset that is relabelled or redefined"),
    column("name", sa.Text, "Its ingested name"),
    column("definition", sa.Text, "Its ingested definition"),
    column("gloss", sa.Text, "Its ingested gloss"),
    column("label_position", sa.Integer, "The place that its present first word had"),
    comment="Internal: what undoing an edit of an ingested synset restores",
)

removed_relations = sa.Table(
    "removed_relations",
    metadata,
    column("source_id", sa.Text, "The synset that the link left"),
    column("relation", sa.Text, "What the target was to the source"),
    column("target_id", sa.Text, "The synset that the link reached"),
    column("position", sa.Integer, "Order among the source's links"),
    comment="Internal: a wordnet's link that a move removed, and that undoing it restores",
)
