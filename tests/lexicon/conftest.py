import shutil

import pytest

from lexstore import Store


@pytest.fixture(scope="session")
def unchanged(mini_path, tmp_path_factory):
    """One store of the miniature wordnet for the tests that only read."""
    with Store(shutil.copy(mini_path, tmp_path_factory.mktemp("unchanged"))) as store:
        yield store
