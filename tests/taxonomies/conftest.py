import shutil

import pytest
from helpers import saved

from lexstore import Store


@pytest.fixture(scope="session")
def ingested_before():
    """The path of an unchanged store, by the name and content of the file that it was made from."""
    return {}


@pytest.fixture
def ingested(tmp_path, ingested_before):
    """A store of a taxonomy, given its file's name and content. Only its first ingest warns."""

    def ingest(name, content):
        source, path = saved(tmp_path / name, content), tmp_path / f"{name}.duckdb"
        if (name, content) in ingested_before:
            return Store(shutil.copy(ingested_before[name, content], path))
        with Store(path) as store:
            store.ingest_taxonomy(source)
        ingested_before[name, content] = shutil.copy(path, tmp_path / f"{name}.unchanged")
        return Store(path)

    return ingest
