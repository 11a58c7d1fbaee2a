import pytest
from helpers import saved

from lexstore import Store


@pytest.fixture
def ingested(tmp_path):
    """A store of a taxonomy, given its file's name and content."""

    def ingest(name, content, **options):
        store = Store(tmp_path / f"{name}.duckdb")
        store.ingest_taxonomy(saved(tmp_path / name, content), **options)
        return store

    return ingest
