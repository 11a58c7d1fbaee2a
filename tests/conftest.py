"""Stores, data and the command, for every test."""

import os
import shutil
import subprocess
import sys
import warnings
import zipfile
from contextlib import chdir
from importlib.resources import files
from pathlib import Path

import pytest
from cached_stores import cached_store
from hypothesis import HealthCheck, settings
from in_process import run_in_process
from miniature import write_wndb

from lexstore import Store

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")

SLOW_FIXTURES = {"wordnet_path", "nltk_wordnet", "data", "postgres_server", "browser", "scheduler"}


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run the slow tests too")


def pytest_collection_modifyitems(config, items):
    """A test is slow if it is marked so, or needs all of WordNet, the data, or a server."""
    if config.getoption("--all"):
        return
    slow = [i for i in items if i.get_closest_marker("slow") or SLOW_FIXTURES & {*i.fixturenames}]
    config.hook.pytest_deselected(items=slow)
    items[:] = [item for item in items if item not in slow]


@pytest.fixture(scope="session")
def mini_folder(tmp_path_factory):
    return write_wndb(tmp_path_factory.mktemp("miniature"))


@pytest.fixture(scope="session")
def mini_path(mini_folder):
    """The miniature store that `mini` copies. Tests must not change it."""
    return cached_store("mini", lambda store: store.ingest_wordnet(mini_folder))


@pytest.fixture
def mini(tmp_path, mini_path):
    """A store of the miniature wordnet, which the test may change."""
    with Store(shutil.copy(mini_path, tmp_path / "mini.duckdb")) as store:
        yield store


@pytest.fixture(scope="session")
def shared_mini(tmp_path_factory, mini_path):
    """Like `mini`, for tests that leave its wordnet and models alone and do not count its runs."""
    with Store(shutil.copy(mini_path, tmp_path_factory.mktemp("shared"))) as store:
        yield store


@pytest.fixture(scope="session")
def wordnet_path():
    """The whole of WordNet 3.0, which other fixtures copy."""
    return cached_store("wordnet", Store.ingest_wordnet)


@pytest.fixture(scope="session")
def wordnet(wordnet_path, tmp_path_factory):
    """WordNet 3.0. Tests may save runs in it, but must not change its lexicon."""
    with Store(shutil.copy(wordnet_path, tmp_path_factory.mktemp("wordnet"))) as store:
        yield store


@pytest.fixture(scope="session")
def encoded_path(wordnet_path):
    """WordNet 3.0 with the default systems' one-off preparation done, to be copied."""

    def build(store):
        shutil.copy(wordnet_path, store.path)
        store.place("labradoodle", "a dog bred from a poodle")
        store.discriminate("zebra", "horse", "stripes")

    return cached_store("encoded", build)


@pytest.fixture(scope="session")
def encoded(encoded_path, tmp_path_factory):
    """Like `wordnet`, for tests that need WordNet's vectors."""
    with Store(shutil.copy(encoded_path, tmp_path_factory.mktemp("encoded"))) as store:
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


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (program := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("Chromium is not installed")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=["--disable-gpu"])


@pytest.fixture(scope="session")
def run():
    """Run the command: `run(store, "lookup", "dog").stdout`.

    It runs in the test's own process, unless it is given `process=True` or an environment.
    """

    def run_command(store, *arguments, status=0, cwd=".", input="", env=None, process=False):
        arguments = list(map(str, ["--db", store.path, *arguments]))
        with chdir(cwd):
            if process or env:
                command = [sys.executable, "-m", "lexstore", *arguments]
                done = subprocess.run(command, capture_output=True, text=True, input=input, env=env)
            else:
                store.close()
                done = run_in_process(arguments, input)
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stderr
        return done

    return run_command
