import shutil
import zlib
from pathlib import Path

import pytest
from cached_stores import cached_store
from helpers import saved

from lexstore import Store

HABITATS = Path(__file__).parents[2] / "examples" / "habitats.ttl"


@pytest.fixture
def tree(tmp_path):
    """A copy of the store of a taxonomy, which is ingested only once for all tests."""

    def copy(name, content=None):
        file = name if content is None else saved(tmp_path / name, content)
        cache_name = f"tree-{zlib.crc32(file.read_bytes())}"
        ingested = cached_store(cache_name, lambda store: store.ingest_taxonomy(file))
        return Store(shutil.copy(ingested, tmp_path / "tree.duckdb"))

    return copy


@pytest.fixture
def habitats(tree):
    with tree(HABITATS) as store:
        yield store
