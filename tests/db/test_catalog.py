import duckdb
import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from lexstore import LexstoreError
from lexstore.db import catalog
from lexstore.db.schema import metadata


def change(store, statements):
    store.close()
    with duckdb.connect(store.path) as client:
        client.execute(statements)


def test_the_migration_makes_the_tables_as_defined(mini):
    engine = sa.create_engine(f"duckdb:///{mini.path}", poolclass=sa.NullPool)
    ours = {
        "include_name": lambda name, kind, _: kind != "table" or name in metadata.tables,
        # DuckDB reports its own name for a type, such as VARCHAR for TEXT.
        "compare_type": False,
    }
    with engine.connect() as connection:
        context = MigrationContext.configure(connection, opts=ours)
        assert compare_metadata(context, metadata) == []


def test_each_sql_file_says_what_it_is_and_makes_what_it_is_named():
    for name, source in catalog.sources().items():
        assert source.startswith("-- "), name
        assert f"create or replace {catalog._kind(source)} {name}" in source


def test_changed_sql_is_reinstalled_and_users_objects_survive(mini):
    change(
        mini,
        """
        create table mine as select 7 as n;
        create view my_view as select n, (select count(*) from hypernym_closure) from mine;
        update sql_objects set source = source || ' ' where name = 'hypernym_closure';
        delete from hypernym_closure where distance > 1;
        create view retired as select 1;
        insert into sql_objects values ('retired', 'create or replace view retired as', '0.0.1');
        """,
    )
    assert mini.sql("select max(distance) as m from hypernym_closure")["m"].to_pylist() == [4]
    assert mini.sql("select n from my_view")["n"].to_pylist() == [7]
    with pytest.raises(LexstoreError, match="retired does not exist"):
        mini.sql("from retired")


def test_a_users_table_is_not_replaced_by_a_new_object_of_that_name(mini):
    change(
        mini,
        "drop view gloss_tokens; delete from sql_objects where name = 'gloss_tokens';"
        "create table gloss_tokens as select 1 as mine",
    )
    with pytest.raises(LexstoreError, match="needs the name gloss_tokens"):
        mini.info()


def test_a_partial_refresh_knows_what_to_do_with_each_derived_table():
    for name in catalog.derived_tables():
        is_by_synset = catalog.STALE in catalog.sources()[name]
        assert is_by_synset or name.startswith("ingested_") or name in catalog.FILLED_ON_DEMAND
