"""The file in DuckDB clients that know nothing of lexstore.

LEXSTORE_TEST_CLIENTS lists Python programs, as PATH lists folders. Each has a DuckDB of its own.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import duckdb
import pytest
from miniature import synset_id
from results import GLOSSARY
from translated import add_spanish

from lexstore import Store
from lexstore.db import catalog
from lexstore.lexicon.similarity import MEASURES

CLIENTS = list(filter(None, os.environ.get("LEXSTORE_TEST_CLIENTS", "").split(os.pathsep)))
CAT, DOG, LION, FELINE = (f"'{synset_id(f'{key}.n')}'" for key in ("cat", "dog", "lion", "feline"))
TEXT = "'a feline with spotted fur and soft fur'"
TOKENS = "['a', 'b', 'c', 'a'], ['b', 'c', 'd', 'a']"
INPUTS = f"""
    create temp table my_words as select unnest(['Dogs', 'teeth', 'cat', 'cat.n.1', 'zzz']) as word;
    create temp table my_pairs as select {CAT} as id_a, {DOG} as id_b;
    create temp table my_word_pairs as select 'cats' as word1, 'dog' as word2;
    create temp table my_texts as select 1 as text_id, 'n' as pos, {TEXT} as text;
"""
TEXTS = """
    create temp table pairs as select 'cat' as concept, unnest(['fur', 'dog']) as attribute;
    create temp table vectors as select replace(word, 'cat', 'fur') as word, vector from embeddings;
    create temp table my_senses as from lookup_words('my_words');
    create temp table texts as from concept_texts('my_senses', ['synonyms']);
"""
TRIPLE = "create temp table t as select 'cat' as concept1, 'dog' as concept2, 'lion' as attribute;"
CALLS = {
    "attribute_evidence": "with q as (select synset_id, 'claws' as attribute from lookup('cat')), "
    "w as (select 'claws' as word), f as (from word_family('w')), m as (from word_mentions('f')) "
    "from attribute_evidence('q', 'm')",
    "attribute_sources": "with q as (from lookup('lion')) from attribute_sources('q')",
    "word_family": "with w as (select 'singers' as word) from word_family('w')",
    "word_mentions": "with w as (select 'sharp claws' as word), f as (from word_family('w')) "
    "from word_mentions('f')",
    "class_scores": "select class_scores(discriminative, label) from attribute_decisions",
    "class_f1": "select class_f1(discriminative, label) from attribute_decisions",
    "closest_words": f"{TEXTS} from closest_words('pairs', 'texts', 'vectors')",
    "text_matches": f"{TEXTS} from text_matches('pairs', 'texts')",
    "triple_cosines": f"{TRIPLE} from triple_cosines('t', 'embeddings')",
    "cosine_similarity": "select cosine_similarity('cat', 'dog', 'toy')",
    "dictionary_overlaps": "from dictionary_overlaps('menu', 'duluth2')",
    "extended_glosses": "from extended_glosses('duluth4')",
    "gloss_ngrams": "from gloss_ngrams(2)",
    "gloss_overlaps with a limit": f"from gloss_overlaps({TEXT}, 'duluth2', top := 2)",
    "hypernym_paths": f"from hypernym_paths({DOG})",
    "lookup": "from lookup('Ice-Creams')",
    "lookup_in": "from lookup_in('AÑO', 'spa')",
    "lookup_words_in": "with w as (select 'perro' as word, unnest(['es', null]) as lang) "
    "from lookup_words_in('w')",
    "translate_word": "from translate_word('dogs', 'en', 'es')",
    "words_in": "from words_in('es')",
    "word_similarities_in": "with p as (select *, 'en' as lang1, null::text as lang2 "
    "from my_word_pairs) from word_similarities_in('p', 'path')",
    "lookup_words": "from lookup_words('my_words')",
    "lowest_common_hypernyms": f"from lowest_common_hypernyms({CAT}, {DOG})",
    "nearest_synsets": f"from nearest_synsets({CAT}, 2)",
    "nearest_words": "from nearest_words('cat', 'toy', 2)",
    "overlap_phrases": f"select overlap_phrases({TOKENS})",
    "overlap_score": f"select overlap_score({TOKENS})",
    "paths_above": "with ends as (select id as synset_id from synsets) from paths_above('ends')",
    "placement_figures": "select placement_figures(0.5, true, 1, false) from range(2)",
    "plain_spelling": "select plain_spelling('Ice-Cream')",
    "relation_closure": f"from relation_closure({LION}, ['hypernym', 'mero_part'])",
    "resolve_id": "select resolve_id('dog#n#1')",
    "resolve_ids": "from resolve_ids('my_words')",
    "search_definitions": "from search_definitions('feline fur')",
    "senses_in_context": "from senses_in_context('dog', 'a sausage bun', part_of_speech := 'n')",
    "senses_in_contexts": "with q as (select word, null as pos, 'furs' as context from my_words) "
    "from senses_in_contexts('q')",
    "shortest_path": f"from shortest_path({CAT}, 'dog.n.01')",
    "shortest_paths": "from shortest_paths('my_pairs')",
    "synonyms": "from synonyms('dogs')",
    "antonyms": "from antonyms('good')",
    "derived_forms": "from derived_forms('sing')",
    "related_words": "from related_words('my_words')",
    "best_lemma": "select best_lemma(word) from my_words",
    "best_lemmas": "from best_lemmas('my_words')",
    "suggestions": "from suggestions('chetah')",
    "synset_cosine": f"select synset_cosine('cat.n.01', {DOG})",
    "synset_similarities": "from synset_similarities('my_pairs', 'wup')",
    "synsets_above": f"from synsets_above({DOG})",
    "synsets_below": f"from synsets_below({FELINE})",
    "taxonomy_similarities": "from taxonomy_similarities('my_pairs')",
    "text_overlaps": "from text_overlaps('my_texts', 'duluth2', 3, true)",
    "tokenize": "select tokenize('The café''s ice-cream, 2 scoops')",
    "vector_spellings": "select vector_spellings('Ice cream')",
    "word_similarities": "from word_similarities('my_word_pairs', 'path')",
    "word_similarity": "select word_similarity('cats', 'dog', 'wup')",
    "word_vector": "select word_vector('Cat', 'toy')",
    "word_vector of columns": "select word_vector(word, 'toy') from my_words",
    "word_vectors": "from word_vectors('my_words', 'toy')",
    "words_near_vector": "from words_near_vector(word_vector('cat', 'toy'), 'toy', 2)",
    **{f"gloss_overlaps {n}": f"from gloss_overlaps({TEXT}, 'duluth{n}')" for n in range(1, 5)},
    **{f"{name}_similarity": f"select {name}_similarity({CAT}, {DOG})" for name in MEASURES},
    **{
        f"{name}_similarity of columns": f"select {name}_similarity(id_a, id_b) from my_pairs"
        for name in MEASURES
    },
}
VIEWS = [name for name, sql in catalog.sources().items() if f"replace macro {name}" not in sql]
QUERIES = {name: INPUTS + call for name, call in CALLS.items()} | {
    name: f"from {name}" for name in VIEWS
}


def among_users_names(query):
    """The query, after the user has taken each of the store's names that it does not use itself."""
    statements = ["""set search_path = '"any name"'"""]
    for name, kind in catalog._kinds().items():
        if name not in [*re.findall(r"\w+", query), "if"] and not name.startswith("lexstore_"):
            made = f"macro {name}() as 1" if kind == "macro" else f"table {name} (mine text)"
            statements.append(f"create temp {made}")
    return ";".join([*statements, query])


@pytest.fixture(scope="module")
def answers_of(tmp_path_factory, filled_path):
    folder = tmp_path_factory.mktemp("clients")
    (folder / "toy.txt").write_text("cat 1 0 1\ndog 1 1 0\nlion 2 0 1\n")
    with Store(shutil.copy(filled_path, folder / "any name.duckdb")) as store:
        store.ingest_embeddings(folder / "toy.txt", "toy")
        store.ingest_dictionary(GLOSSARY, "menu")
        add_spanish(store)
        # Keeps this profile's postings. The others are computed by the query.
        store.place("leopard", "it has spotted fur", system="duluth2")
        store.sql(
            "insert into synset_vectors by name select synset_id, pos, text, "
            "[(strlen(text) * n) % 100 for n in range(384)] as vector from synset_texts",
            write=True,
        )

    @cache
    def ask(python, with_users_names=False):
        command = [python, "-I", Path(__file__).with_name("plain_client.py"), store.path]
        if with_users_names:
            asked = json.dumps({name: among_users_names(QUERIES[name]) for name in CALLS})
        else:
            asked = json.dumps(QUERIES)
        return json.loads(subprocess.check_output(command, input=asked, text=True, timeout=600))

    return ask


@pytest.mark.slow
def test_every_view_and_macro_answers_without_lexstore(answers_of):
    answers = answers_of(sys.executable)
    assert {name: rows for name, rows in answers.items() if isinstance(rows, str)} == {}
    assert [name for name in CALLS if answers[name] in ([], ["[null]"])] == []


@pytest.mark.parametrize("client", CLIENTS)
def test_other_versions_give_the_same_rows(answers_of, client):
    expected, answers = answers_of(sys.executable), answers_of(client)
    faults = [f"{name}: {rows}"[:500] for name, rows in answers.items() if rows != expected[name]]
    assert not faults, "\n".join(faults)


@pytest.mark.slow
@pytest.mark.parametrize("client", [sys.executable, *CLIENTS])
def test_a_users_names_change_no_macros_answer(answers_of, client):
    expected, answers = answers_of(sys.executable), answers_of(client, with_users_names=True)
    faults = [f"{name}: {rows}"[:500] for name, rows in answers.items() if rows != expected[name]]
    assert not faults, "\n".join(faults)


@pytest.fixture
def info(mini_path, tmp_path):
    folder = tmp_path / 'Ann\'s "words" 100%25 #1?'
    folder.mkdir()
    with Store(shutil.copy(mini_path, folder)) as store:
        return store.info()


def test_the_sqlalchemy_line_connects_and_reflects(info):
    import sqlalchemy as sa

    engine = eval(info["sqlalchemy"], {"create_engine": sa.create_engine})
    with engine.connect() as connection:
        assert connection.scalar(sa.text("select count(*) from lookup('dogs')")) == 2
        assert "placement_results" in sa.inspect(connection).get_view_names()
        with pytest.raises(sa.exc.DBAPIError, match="read-only"):
            connection.execute(sa.text("delete from senses"))
    engine.dispose()


def test_a_write_keeps_the_format_that_old_clients_open(mini):
    mini.sql("create table mine as select 7", write=True)
    assert mini.info()["storage_format"] == "v1.0.0"


def test_the_attach_line_lets_macros_work(info):
    with duckdb.connect() as client:
        assert len(client.execute(f"{info['attach']}; from lex.lookup('dogs')").fetchall()) == 2


def test_a_dump_is_restored_as_the_docs_say(filled, tmp_path):
    dump = tmp_path / "dump"
    filled.sql("create table mine as select 7 as n", write=True)
    with duckdb.connect(filled.path, read_only=True) as client:
        client.execute(f"export database '{dump}' (format parquet)")
    statements = (dump / "schema.sql").read_text().splitlines()
    with duckdb.connect(tmp_path / "new.duckdb") as client:
        client.execute("\n".join(line for line in statements if line.startswith("CREATE TABLE")))
        client.execute((dump / "load.sql").read_text())
        client.execute("update store_state set file_version = 0")
    with Store(tmp_path / "new.duckdb") as restored:
        for query in ("from mine", "from lookup('dogs')", "from placement_results order by all"):
            assert restored.sql(query).to_pylist() == filled.sql(query).to_pylist()


def test_the_pandas_line_gives_a_data_frame(info):
    pytest.importorskip("pandas")
    assert len(eval(info["pandas"], {"duckdb": duckdb})) == info["synsets"]


@pytest.mark.skipif(not shutil.which("duckdb"), reason="the DuckDB command is not installed")
def test_the_command_line_connects(info):
    command = [*shlex.split(info["duckdb_cli"]), "-csv", "select count(*) as n from lookup('dogs')"]
    assert subprocess.check_output(command, text=True).split()[-1] == "2"


def test_every_public_macro_is_called():
    public = re.findall(
        r"comment on macro (?:table )?(\w+) is\s+'(?!Internal)", "".join(catalog.sources().values())
    )
    assert "lookup" in public
    assert [name for name in public if f"{name}(" not in "".join(CALLS.values())] == []
