import shutil
import threading

import pytest
import sqlalchemy as sa
from results import AWKWARD_TERMS, GLOSSARY
from small_taxonomies import OBO
from translated import add_spanish

from lexstore import LexstoreError, Store

psycopg = pytest.importorskip("psycopg")

MOCHA = [{"term": "mocha", "definition": "coffee with chocolate", "parent": "coffee.n.01"}]


def changes(published):
    return {each.table.partition(".")[2]: each.changed for each in published if each.changed}


def test_every_value_arrives_unchanged(filled, postgres):
    filled.sql(
        r"""update placements set phrases = ['a"b', 'c\d', '{e,f}', 'NULL', ''],
        definition = e'two\nlines\n' || '\.' || e'\n', evidence = '' where item = 0""",
        write=True,
    )
    published = filled.publish(postgres.url)
    with psycopg.connect(postgres.url) as server:
        for each in published:
            stored = filled.sql(f"from {each.table.partition('.')[2]}")
            names = [name for name in stored.column_names if name not in ("settings", "extra")]
            columns = ", ".join(f'"{name}"' for name in names)
            arrived = server.execute(f"select {columns} from {each.table}").fetchall()
            expected = [tuple(row.values()) for row in stored.select(names).to_pylist()]
            assert sorted(map(repr, arrived)) == sorted(map(repr, expected))
            assert each.rows == len(stored)
    assert set(AWKWARD_TERMS) <= set(postgres.psql("select lemma from lexstore.senses"))
    assert postgres.psql("select settings->>'top' from lexstore.runs where run_id = 1") == ["3"]


def test_reflection_finds_keys_indexes_and_comments(filled, postgres):
    filled.publish(postgres.url)
    engine = sa.create_engine(postgres.url.replace("://", "+psycopg://"), poolclass=sa.NullPool)
    found = sa.MetaData(schema="lexstore")
    found.reflect(engine)
    senses, closure = found.tables["lexstore.senses"], found.tables["lexstore.hypernym_closure"]
    assert closure.primary_key.columns.keys() == ["synset_id", "ancestor_id"]
    assert [key.target_fullname for key in senses.foreign_keys] == ["lexstore.synsets.id"]
    assert ["form"] in [index.columns.keys() for index in senses.indexes]
    for table in found.tables.values():
        assert table.comment
        assert all(column.comment for column in table.columns), table.name


def test_republishing_changes_only_what_differs(filled, postgres):
    filled.publish(postgres.url)
    assert changes(filled.publish(postgres.url)) == {}
    filled.accept(MOCHA)
    # mocha is below coffee, drink, food and entity.
    one_sense = {
        "synsets": 1,
        "senses": 1,
        "relations": 2,
        "hypernym_closure": 4,
        "accepted_senses": 1,
        "changes": 1,
    }
    assert changes(filled.publish(postgres.url)) == one_sense
    filled.undo()
    assert changes(filled.publish(postgres.url)) == one_sense
    filled.sql("update synsets set ili = 'i1' where name = 'cat.n.01'", write=True)
    assert changes(filled.publish(postgres.url)) == {"synsets": 1}
    assert postgres.psql("select name from lexstore.synsets where ili = 'i1'") == ["cat.n.01"]


def test_republishing_keeps_grants_views_and_other_peoples_tables(mini, postgres):
    mini.publish(postgres.url)
    postgres.psql(f"""
        create role reader login password '{postgres.password}';
        create view lexstore.drinks as select lemma from lexstore.senses where lemma = 'mocha';
        create table lexstore.notes (id text references lexstore.synsets on delete cascade);
        insert into lexstore.notes select id from lexstore.synsets where name = 'cat.n.01';
        grant usage on schema lexstore to reader;
        grant select on all tables in schema lexstore to reader;
        drop table lexstore.examples
    """)
    mini.accept(MOCHA)
    mini.publish(postgres.url)
    assert postgres.psql("table lexstore.drinks", "reader") == ["mocha"]
    assert postgres.psql("select term from lexstore.accepted_senses", "reader") == ["mocha"]
    assert postgres.psql("select count(*) from lexstore.notes") == ["1"]
    assert postgres.psql("select count(*) from lexstore.examples") == ["2"]
    with pytest.raises(LexstoreError, match=r"permission denied.*schema="):
        mini.publish(postgres.url_for("reader"))


def test_readers_are_not_blocked_and_see_the_old_state_or_the_new(mini, postgres):
    mini.publish(postgres.url)
    mini.accept(MOCHA)
    mini.place_batch(GLOSSARY, system="duluth2")
    state = """select (select count(*) from lexstore.senses where lemma = 'mocha'),
        (select count(*) from lexstore.runs)"""
    with psycopg.connect(postgres.url) as blocker, psycopg.connect(postgres.url) as early:
        early.execute("set transaction isolation level repeatable read")
        assert early.execute(state).fetchone() == (0, 0)
        # Holds the publisher up at its last table, when the others have been changed.
        blocker.execute("lock lexstore.sweep_points")
        publisher = threading.Thread(target=mini.publish, args=[postgres.url])
        publisher.start()
        while postgres.psql("select count(*) from pg_locks where not granted") == ["0"]:
            assert publisher.is_alive()
        assert postgres.psql(f"set lock_timeout = '5s'; {state}") == ["0|0"]
        blocker.rollback()
        publisher.join()
        assert early.execute(state).fetchone() == (0, 0)
    assert postgres.psql(state) == ["1|1"]


def test_a_failure_changes_nothing(mini, postgres):
    mini.accept(MOCHA)
    mini.publish(postgres.url)
    postgres.psql("""
        create table menu (id text references lexstore.synsets);
        insert into menu select synset_id from lexstore.accepted_senses
    """)
    mini.undo()
    mini.place_batch(GLOSSARY, system="duluth2")
    with pytest.raises(LexstoreError, match=r"Nothing was published.*menu"):
        mini.publish(postgres.url)
    assert postgres.psql("select count(*) from lexstore.runs") == ["0"]


@pytest.mark.parametrize("kind", ["table", "view"])
def test_somebody_elses_object_of_the_same_name_is_left_alone(mini, postgres, kind):
    postgres.psql(f"create {kind} public.runs as select 'marathon' as race")
    with pytest.raises(LexstoreError, match=r"public\.runs exists and was not made by lexstore"):
        mini.publish(postgres.url, schema="public")
    assert postgres.psql("table runs") == ["marathon"]
    assert postgres.psql("select to_regclass('synsets') is null") == ["t"]


def test_another_store_is_refused_unless_it_is_to_replace(mini, mini_folder, postgres, run):
    mini.accept(MOCHA)
    mini.publish(postgres.url)
    other = Store(mini.path.with_name("other.duckdb"))
    other.ingest_wordnet(mini_folder)
    assert "--replace" in run(other, "publish", postgres.url, status=1).stderr
    assert postgres.psql("select term from lexstore.accepted_senses") == ["mocha"]
    run(other, "publish", postgres.url, "--replace")
    assert postgres.psql("select term from lexstore.accepted_senses") == []
    assert changes(other.publish(postgres.url)) == {}


def test_a_copy_may_publish_only_if_it_has_all_that_was_published(mini, postgres, tmp_path):
    earlier = Store(shutil.copy(mini.path, tmp_path / "earlier.duckdb"))
    mini.accept(MOCHA)
    mini.publish(postgres.url)
    earlier.place_batch(GLOSSARY, system="first-word")
    with pytest.raises(LexstoreError, match="another store"):
        earlier.publish(postgres.url)
    moved = Store(shutil.copy(mini.path, tmp_path / "moved.duckdb"))
    moved.undo()
    assert changes(moved.publish(postgres.url))["accepted_senses"] == 1


def test_a_schema_of_the_first_version_goes_to_the_store_with_its_rows(mini, postgres, tmp_path):
    other = Store(shutil.copy(mini.path, tmp_path / "other.duckdb"))
    for store in (mini, other):
        store.place_batch(GLOSSARY, system="first-word")
    mini.publish(postgres.url)
    postgres.psql("""
        comment on table lexstore.wordnet is 'The one wordnet (published by lexstore)';
        alter table lexstore.wordnet drop has_wn30_offsets
    """)
    with pytest.raises(LexstoreError, match="another store"):
        other.publish(postgres.url)
    assert changes(mini.publish(postgres.url)) == {"wordnet": 1}


def test_a_schema_may_have_any_name(mini, postgres):
    for _ in range(2):
        mini.publish(postgres.url, schema='My "words"; 100%s')
    assert postgres.psql('select count(*) from "My ""words""; 100%s".wordnet') == ["1"]


def test_the_password_is_neither_printed_nor_stored(mini, postgres, run):
    done = run(mini, "publish", postgres.url.replace("://", "+psycopg://"))
    assert "lexstore.synsets" in done.stdout
    assert "s3cret" not in done.stdout + done.stderr
    assert not any(b"s3cret" in path.read_bytes() for path in mini.path.parent.iterdir())


@pytest.mark.parametrize(
    ("password", "message"),
    [
        ("s3cret", "password authentication failed"),
        ("s3cret/s3cret", "not a PostgreSQL URL"),
        ("s3cret@s3cret", "not a PostgreSQL URL"),
        ("s3cret%zz", "not a PostgreSQL URL"),
        ("s3cret%ff", "not a PostgreSQL URL"),
        ("s3cret s3cret", "takes one URL"),
    ],
)
def test_no_error_repeats_a_password(mini, postgres_server, run, password, message):
    url = f"postgresql://keeper:{password}@127.0.0.1:{postgres_server.port}/postgres"
    done = run(mini, "publish", *url.split(), status=1)
    assert message in done.stderr
    assert "s3cret" not in done.stdout + done.stderr


def test_a_taxonomy_is_published_under_its_own_ids(tmp_path, postgres):
    (source := tmp_path / "tree.obo").write_text(OBO)
    store = Store(tmp_path / "tree.duckdb")
    store.ingest_taxonomy(source)
    store.publish(postgres.url)
    above = "select ancestor_id from lexstore.hypernym_closure where synset_id = 'HAB:005'"
    assert sorted(postgres.psql(above)) == ["HAB:001", "HAB:002", "HAB:003"]


def test_edits_and_a_later_release_are_published(tmp_path, postgres):
    (source := tmp_path / "tree.obo").write_text(OBO)
    store = Store(tmp_path / "tree.duckdb")
    store.ingest_taxonomy(source)
    store.publish(postgres.url)
    store.edit("Swamp", same_as="forest")
    store.accept([{"id": "HAB:006", "term": "fen", "parent": "wetland"}])
    store.publish(postgres.url)
    merged = "select label, replaced_by from lexstore.obsolete_concepts where id = 'HAB:003'"
    statuses = "select distinct status from lexstore.changes"
    assert (postgres.psql(merged), postgres.psql(statuses)) == (["Swamp|{HAB:002}"], ["applied"])
    (release,) = store.export(tmp_path / "out", only="obo")
    source.write_text(release.read_text().replace("HAB:006", "HAB:060"))
    store.ingest_taxonomy(source)
    store.publish(postgres.url)
    assert (postgres.psql(merged), postgres.psql(statuses)) == (["Swamp|{HAB:002}"], ["published"])
    assert postgres.psql("select id from lexstore.synsets where name = 'fen'") == ["HAB:060"]


def test_translations_are_published(mini, postgres):
    add_spanish(mini)
    mini.publish(postgres.url)
    query = "select lemma from lexstore.translated_senses where form = 'año'"
    assert postgres.psql(query) == ["año"]
