"""Stores, data and the command, for every test."""

import os
import shutil
import subprocess
import sys
import warnings
import zipfile
from importlib.resources import files
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from miniature import write_wndb

from lexstore import Store

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def mini_folder(tmp_path_factory):
    return write_wndb(tmp_path_factory.mktemp("miniature"))


@pytest.fixture(scope="session")
def mini_path(tmp_path_factory, mini_folder):
    """The miniature store that `mini` copies. Tests must not change it."""
    with Store(tmp_path_factory.mktemp("mini") / "mini.duckdb") as store:
        store.ingest_wordnet(mini_folder)
    return store.path


@pytest.fixture
def mini(tmp_path, mini_path):
    """A store of the miniature wordnet, which the test may change."""
    with Store(shutil.copy(mini_path, tmp_path / "mini.duckdb")) as store:
        yield store


@pytest.fixture(scope="session")
def wordnet_path(tmp_path_factory):
    """The whole of WordNet 3.0, which other fixtures copy.

    LEXSTORE_TEST_STORE names a store to start from, which saves building and encoding again.
    """
    with Store(tmp_path_factory.mktemp("wordnet") / "pristine.duckdb") as store:
        if prepared := os.environ.get("LEXSTORE_TEST_STORE"):
            shutil.copy(prepared, store.path)
        else:
            store.ingest_wordnet()
        store.info()
    return store.path


@pytest.fixture(scope="session")
def wordnet(wordnet_path):
    """WordNet 3.0. Tests may save runs in it, but must not change its lexicon."""
    with Store(shutil.copy(wordnet_path, wordnet_path.with_stem("wordnet"))) as store:
        yield store


@pytest.fixture(scope="session")
def encoded_path(wordnet_path):
    """WordNet 3.0 with the default systems' one-off preparation done, to be copied."""
    with Store(shutil.copy(wordnet_path, wordnet_path.with_stem("prepared"))) as store:
        store.place("labradoodle", "a dog bred from a poodle")
        store.discriminate("zebra", "horse", "stripes")
    return store.path


@pytest.fixture(scope="session")
def encoded(encoded_path):
    """Like `wordnet`, for tests that need WordNet's vectors."""
    with Store(shutil.copy(encoded_path, encoded_path.with_stem("encoded"))) as store:
        yield store


@pytest.fixture(scope="session")
def nltk_wordnet(tmp_path_factory):
    """NLTK's reader on the same WordNet 3.0 files: the oracle."""
    import nltk
    from nltk.corpus.reader import WordNetCorpusReader

    class Reader(WordNetCorpusReader):
        def map_wn(self, version="wordnet"):
            """Mapping to an installed WordNet serves only other languages."""

    root = tmp_path_factory.mktemp("nltk_data")
    with zipfile.ZipFile(files("lexstore") / "data" / "wordnet-3.0.zip") as archive:
        archive.extractall(root / "corpora")
    nltk.data.path.insert(0, str(root))
    with warnings.catch_warnings(action="ignore"):
        return Reader(str(root / "corpora" / "wordnet"), None)


@pytest.fixture(scope="session")
def data():
    """The folder of other people's evaluation data that LEXSTORE_TEST_DATA names."""
    if not (folder := os.environ.get("LEXSTORE_TEST_DATA")):
        pytest.skip("LEXSTORE_TEST_DATA is not set")
    return Path(folder)


@pytest.fixture(scope="session")
def run():
    """Run the command in a process of its own: `run(store, "lookup", "dog").stdout`."""

    def run_command(store, *arguments, status=0, **options):
        command = [sys.executable, "-m", "lexstore", "--db", store.path, *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stderr
        return done

    return run_command
