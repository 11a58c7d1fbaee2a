"""Bring a store of version 0.2.0 up to 0.3.0. Each topic has a function."""

import importlib.util
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

import sqlalchemy as sa
from alembic import op
from duckdb import DuckDBPyConnection
from duckdb_sqlalchemy.datatypes import Struct

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _keep_all_right_places()
    _keep_a_log_of_changes()
    _keep_more_of_a_decision()
    _keep_translations_of_decisions()
    _keep_how_a_table_was_read()


def _keep_all_right_places() -> None:
    """Earlier runs saved one right synset for each sense, so that is all that they can list."""
    comment = "All the right synsets, as the key lists them"
    op.add_column("placement_judgements", sa.Column("gold_ids", sa.ARRAY(sa.Text), comment=comment))
    op.execute("update placement_judgements set gold_ids = [gold_id]")


def upgrade_rows(connection: DuckDBPyConnection) -> None:
    """The steps that read the store. They run after `upgrade`, and not on a new store."""
    _remove_signs_from_translations(connection)
    _history_package().fill_history(connection)


def _history_package() -> ModuleType:
    """The package ../history_0003. Alembic loads this file by its path, so it cannot import that."""
    name = "lexstore_history_0003"
    if name not in sys.modules:
        path = Path(__file__).parents[1] / "history_0003" / "__init__.py"
        spec = importlib.util.spec_from_file_location(name, path)
        assert spec and spec.loader, "A path that ends in .py has a loader."
        sys.modules[name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules[name])
    return sys.modules[name]


def _remove_signs_from_translations(connection: DuckDBPyConnection) -> None:
    """Store a lexicon's words as an ingest now does: 漂亮+的 becomes 漂亮的, also found as 漂亮."""
    connection.execute(r"""
        create temp macro without_signs(listed) as listed
            .regexp_replace('([^\x00-\x7F]) ?\+([\p{Han}\p{Hiragana}])', '\1\2', 'g')
            .regexp_replace('^!(\p{Hebrew})', '\1')
            .regexp_replace('^[\[|](\pL{1,3})[\]|] ', '\1 ')
            .regexp_replace('\[\[([^\[\]]+)\]\]', '\1', 'g');
        create temp macro without_optional_part(listed) as listed
            .regexp_replace('([^\x00-\x7F]) ?\+[\p{Han}\p{Hiragana}].*', '\1')
            .regexp_replace('^[\[|]\pL{1,3}[\]|] ', '');

        create temp table old_words as
        from translation_items
        semi join (
            from translation_items
            where regexp_matches(form, '[+!|\[]') and without_signs(form) <> form
        ) using (lang, lexicon)
        where kind in ('lemma', 'inflection');

        delete from translation_items
        where kind in ('lemma', 'inflection')
            and (lang, lexicon) in (select distinct lang, lexicon from old_words);

        insert into translation_items by name
        with respelled as (
            select * replace (without_signs(form) as form) from old_words
            union all
            select * replace ('inflection' as kind, without_optional_part(form) as form)
            from old_words where without_optional_part(form) <> form
        ),
        words as (
            select
                lang, lexicon, kind, ili, form, without_signs(text) as text,
                min(position) as position
            from respelled group by all
        ),
        frequencies as (
            select ili, min(replace(synsets.pos, 's', 'a')) as pos, sum(tag_count) as frequency
            from synsets left join (from senses where tag_count > 0) on synset_id = id
            group by ili
        )
        select words.*, dense_rank() over (
            partition by lang, lexicon, kind, form, pos order by frequency desc, ili
        ) as sense_number
        from words left join frequencies using (ili)
        order by lang, lexicon, kind, form, ili;

        drop table temp.old_words;
        drop macro temp.without_signs;
        drop macro temp.without_optional_part;
    """)


TEXTS = sa.ARRAY(sa.Text)
TRANSLATIONS = sa.ARRAY(Struct({"lang": sa.Text, "kind": sa.Text, "text": sa.Text}))


def _required(name: str, kind: Any, comment: str) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, comment=comment)


def _optional(name: str, kind: Any, comment: str) -> sa.Column[Any]:
    return sa.Column(name, kind, comment=comment)


def _concept_columns() -> list[sa.Column[Any]]:
    return [
        _required("id", sa.Text, "The concept's id"),
        _required("number", sa.BigInteger, "Its place in the file; accepted concepts come last"),
        _required("pos", sa.Text, "n, v, a or r"),
        _required("label", sa.Text, "Its preferred label"),
        _required("definition", sa.Text, "Its definition, which may be empty"),
        _required("synonyms", TEXTS, "Its other words"),
        _required("scopes", TEXTS, "The scope of each synonym"),
        _required("examples", TEXTS, "Its examples"),
        _required("parents", TEXTS, "The ids of its parents"),
        _required("classes", TEXTS, "Those of the parents that it is an instance of"),
        _required("scheme", sa.Text, "Its concept scheme or OBO namespace, which may be empty"),
        _required("is_obsolete", sa.Boolean, "Whether it is obsolete"),
        _required("replaced_by", TEXTS, "The ids of the concepts that replace it"),
        _optional("translations", TRANSLATIONS, "Its texts in other languages"),
    ]


def _keep_a_log_of_changes() -> None:
    op.create_table(
        "release_concepts",
        *_concept_columns(),
        comment="Internal: a concept of a taxonomy, as its file has it",
    )
    op.create_table(
        "changed_concepts",
        *_concept_columns(),
        _optional("domain_id", sa.Text, "The synset of its subject field"),
        comment="Internal: a concept that the log changes, as it is now",
    )
    op.create_table(
        "change_log",
        _required("change_id", sa.Integer, "Counts up from 1"),
        _optional("acceptance_id", sa.Integer, "NULL for an edit made in SQL"),
        _required("kind", sa.Text, "The type of change"),
        _required("synset_id", sa.Text, "The one concept that it changes"),
        _optional("old_value", sa.Text, "The text that goes"),
        _optional("new_value", sa.Text, "The text that comes, or a replacement's id"),
        _optional("qualifier", sa.Text, "A relation, a scope, or what the text is"),
        _required("old_parents", TEXTS, "The parents that the concept leaves"),
        _required("new_parents", TEXTS, "The parents that it joins"),
        _optional("pos", sa.Text, "A new concept's part of speech"),
        _optional("definition", sa.Text, "A new concept's definition"),
        _optional("definition_source", sa.Text, "Where the definition comes from"),
        _optional("creator", sa.Text, "Who made the change"),
        _required("changed_at", sa.DateTime, "When, in UTC"),
        _required("status", sa.Text, "applied, published, waiting or superseded"),
        _optional("reason", sa.Text, "Why it waits"),
        comment="Internal: the log that the view `changes` shows",
    )
    op.create_table(
        "retired_ids",
        sa.Column("id", sa.Text, primary_key=True, comment="An id that a concept once had"),
        _required("label", sa.Text, "That concept's label"),
        _optional("replaced_by", sa.Text, "The id that a release gave the concept"),
        comment="Internal: an id that is never given to another concept",
    )
    op.create_table(
        "original_synsets",
        _required("id", sa.Text, "A wordnet's synset that is relabelled or redefined"),
        _required("name", sa.Text, "Its ingested name"),
        _required("definition", sa.Text, "Its ingested definition"),
        _required("gloss", sa.Text, "Its ingested gloss"),
        _required("label_position", sa.Integer, "The place that its present first word had"),
        comment="Internal: what undoing an edit of an ingested synset restores",
    )
    op.create_table(
        "removed_relations",
        _required("source_id", sa.Text, "The synset that the link left"),
        _required("relation", sa.Text, "What the target was to the source"),
        _required("target_id", sa.Text, "The synset that the link reached"),
        _required("position", sa.Integer, "Order among the source's links"),
        comment="Internal: a wordnet's link that a move removed, and that undoing it restores",
    )
    comment = "The hashes when the log last explained the rows"
    op.add_column("store_state", _optional("logged_revision", sa.Text, comment))
    comment = "The ids that new concepts may get, as FIRST..LAST"
    op.add_column("taxonomy_source", _optional("id_range", sa.Text, comment))
    op.alter_column(
        "taxonomy_source", "reserved_ids", comment="Its ids of things other than concepts"
    )
    op.create_table_comment(
        "taxonomy_source",
        "Internal: the file of a taxonomy's release, which export gives back with the changes",
    )


def _keep_how_a_table_was_read() -> None:
    comment = "A table's file, with #SHEET if one was chosen"
    op.add_column("taxonomy_source", _optional("file_name", sa.Text, comment))
    comment = "The columns chosen for a table, as JSON"
    op.add_column("taxonomy_source", _optional("chosen_columns", sa.Text, comment))


def _keep_more_of_a_decision() -> None:
    comment = "The scope of its term and of each synonym"
    op.add_column("acceptance_entries", _optional("scopes", TEXTS, comment))
    comment = "Where its definition comes from"
    op.add_column("acceptance_entries", _optional("definition_source", sa.Text, comment))
    comment = "What stands for the sense in all of its entries"
    op.alter_column("acceptance_entries", "serial", comment=comment)
    op.create_table_comment("acceptances", "One use of accept or edit that changed something")
    comment = "known sense, new word, new concept, obsolete or unplaced"
    op.alter_column("placements", "verdict", comment=comment)
    comment = "The candidate's name when it was placed"
    op.add_column("placements", _optional("synset_name", sa.Text, comment))


def _keep_translations_of_decisions() -> None:
    comment = "Its texts in other languages"
    op.add_column("acceptance_entries", _optional("translations", TRANSLATIONS, comment))
    comment = "The input's texts in other languages"
    op.add_column("placements", _optional("translations", sa.JSON, comment))
