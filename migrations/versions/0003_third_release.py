"""Bring a store of version 0.2.0 up to 0.3.0. Each topic has a function."""

import sqlalchemy as sa
from alembic import op
from duckdb import DuckDBPyConnection

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _keep_all_right_places()


def _keep_all_right_places() -> None:
    """Earlier runs saved one right synset for each sense, so that is all that they can list."""
    comment = "All the right synsets, as the key lists them"
    op.add_column("placement_judgements", sa.Column("gold_ids", sa.ARRAY(sa.Text), comment=comment))
    op.execute("update placement_judgements set gold_ids = [gold_id]")


def upgrade_rows(connection: DuckDBPyConnection) -> None:
    """The steps that read the store. They run after `upgrade`, and not on a new store."""
    _remove_signs_from_translations(connection)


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
