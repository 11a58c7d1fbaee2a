"""A user's names never change a macro's answer. tests/outputs tries every macro."""

import duckdb
import pyarrow as pa
import pytest

from lexstore import LexstoreError
from lexstore.db import catalog
from lexstore.db.sql_tokens import cte_places, table_places, tokenize

DOGS = "select name from lookup('dogs')"


@pytest.fixture
def names(shared_mini):
    found = [(sense.name,) for sense in shared_mini.lookup("dogs")]
    assert found[0] == ("dog.n.01",)
    return found


def attached(store, alias, search_path):
    client = duckdb.connect()
    client.execute(f"attach '{store.path}' as {alias} (read_only); attach ':memory:' as mine")
    return client.execute(f"set search_path = '{search_path}'")


def test_tables_and_ctes_are_told_from_columns_and_calls():
    tokens = tokenize("""
        with recursive a (x) as materialized (select senses from b, c as d, e(f) where g, h),
        i as (from j.k join l on m is distinct from n, o order by p, q) -- from r
        select 'from s', t as (u)
    """)
    assert [tokens[place].text for place in sorted(table_places(tokens))] == [*"bclo"]
    assert [tokens[place].text for place in sorted(cte_places(tokens))] == [*"ai"]


def test_a_cte_hides_nothing(shared_mini, names):
    rows = shared_mini.sql(f"with senses as (select 1), synsets as (select 2) {DOGS}")
    assert [(name,) for name in rows["name"].to_pylist()] == names


def test_a_table_from_python_hides_nothing(shared_mini, names):
    senses = pa.table({"word": ["dogs"]})
    rows = shared_mini.sql("from lookup_words('senses')", tables={"senses": senses})
    assert rows.num_rows == len(names)


@pytest.mark.parametrize(
    ("alias", "search_path"),
    [
        ("lex", "memory,lex"),
        ("lex", "lex,memory"),
        ("Words", "mine,words"),
        ('"a, b.c"', 'memory,mine,"a, b.c"'),
        ('"two words"', 'memory,"two words"'),
        ('"select"', "mine,select"),
    ],
)
def test_tables_and_macros_beside_the_store_hide_nothing(shared_mini, names, alias, search_path):
    with attached(shared_mini, alias, search_path) as client:
        for place in ("memory.main", "mine.main"):
            client.execute(f"create table {place}.synsets as from {alias}.synsets limit 0")
            client.execute(f"create macro {place}.plain_spelling(word) as 'cat'")
        assert client.execute(DOGS).fetchall() == names


def test_a_table_may_have_the_name_of_a_macros_cte(shared_mini):
    query = "with addresses as (select 'cat.n.01' as word) from resolve_ids('addresses')"
    assert shared_mini.sql(query)["word"].to_pylist() == ["cat.n.01"]


def test_an_argument_may_be_a_column_with_the_name_of_one_of_ours(shared_mini):
    mine = "(values ('en', 'cats')) as mine (lang, name)"
    query = f"select translation from {mine}, translate_word(name, lang, lang)"
    assert "cat" in shared_mini.sql(query)["translation"].to_pylist()


def test_views_need_no_search_path(shared_mini):
    views = [name for name, source in catalog.sources().items() if catalog._kind(source) == "view"]
    with attached(shared_mini, "lex", "mine") as client:
        for view in views:
            rows = client.execute(f"from lex.{view}").fetchall()
            assert len(rows) == shared_mini.sql(f"from {view}").num_rows


def test_a_private_macro_cannot_be_dropped(mini):
    with pytest.raises(LexstoreError, match="would drop or alter"):
        mini.sql("drop macro lexstore_lookup_words", write=True)
