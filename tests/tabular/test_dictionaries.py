"""Ingesting and removing dictionaries."""

import pytest

from lexstore import LexstoreError
from lexstore.ingest.dictionary import load_dictionary

GLOSSARY = "Word;POS;Meaning;Shop's code\nlatte;Noun;coffee with milk;007\nO'Brien, --;;;\n"


@pytest.fixture
def glossary(tmp_path):
    (path := tmp_path / "drinks.csv").write_text(GLOSSARY)
    return path


def senses(store):
    query = "select dictionary, sense_id, term, pos, definition from dictionary_senses order by all"
    return store._db.read().execute(query).fetchall()


def test_the_command_ingests_and_removes(mini, glossary, run):
    assert "has 2 senses" in run(mini, "ingest", "dictionary", glossary, "--name", "d").stderr
    run(mini, "ingest", "dictionary", "-", "--name", "t", input="pup\tnoun\tt.1\ta dog\thttp://x")
    assert senses(mini) == [
        ("d", "1", "latte", "n", "coffee with milk"),
        ("d", "2", "O'Brien, --", None, None),
        ("t", "t.1", "pup", "n", "a dog"),
    ]
    run(mini, "remove", "dictionary", "d")
    assert [sense[0] for sense in senses(mini)] == ["t"]
    assert "Choose from: t." in run(mini, "remove", "dictionary", "d", status=1).stderr


def test_the_same_senses_again_leave_the_file_untouched(mini, glossary):
    mini.ingest_dictionary(glossary, "d")
    before = mini.path.read_bytes()
    assert mini.ingest_dictionary(glossary, "d") == 2
    assert mini.path.read_bytes() == before


def test_other_senses_replace_a_dictionary_only_when_asked(mini, glossary):
    mini.ingest_dictionary(glossary, "d")
    with pytest.raises(LexstoreError, match="replace=True"):
        mini.ingest_dictionary(["mocha"], "d")
    with pytest.raises(LexstoreError, match="no senses"):
        mini.ingest_dictionary([], "d", replace=True)
    assert len(senses(mini)) == 2
    mini.ingest_dictionary(["mocha"], "d", replace=True)
    assert senses(mini) == [("d", "1", "mocha", None, None)]


def test_extra_columns_come_back(mini, glossary):
    mini.ingest_dictionary(glossary, "d")
    mini.ingest_dictionary([{"term": "b", "page": 2}, {"term": "a", "tags": ["x"]}], "typed")
    mini.ingest_dictionary(["b", "a"], "bare")
    assert load_dictionary(mini._db, "d").extras.to_pydict() == {"Shop's code": ["007", None]}
    assert load_dictionary(mini._db, "typed").extras.to_pydict() == {
        "page": [2, None],
        "tags": [None, ["x"]],
    }
    bare = load_dictionary(mini._db, "bare")
    assert (bare.fields["term"].to_pylist(), bare.extras.num_columns) == (["b", "a"], 0)


def test_an_empty_json_object_is_kept_as_text(mini, tmp_path):
    path = tmp_path / "terms.json"
    path.write_text('[{"term": "mog", "definition": "a cat", "meta": {}}]')
    mini.ingest_dictionary(path, name="mine")
    assert mini.sql("select extra from dictionary_senses")[0].to_pylist() == ['{"meta":"{}"}']
