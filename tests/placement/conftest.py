"""The miniature store with its vectors made, which every first use of the ranker would repeat."""

import shutil

import pytest
from cached_stores import cached_store

from lexstore import Store


@pytest.fixture(scope="session")
def prepared_path(mini_path):
    def build(store):
        shutil.copy(mini_path, store.path)
        store.place("tiger", "a feline")

    return cached_store("mini-prepared", build)


@pytest.fixture
def mini(tmp_path, prepared_path):
    with Store(shutil.copy(prepared_path, tmp_path / "mini.duckdb")) as store:
        yield store
