import shutil

import pytest

from lexstore import Store


@pytest.fixture(scope="session")
def shared_mini(mini_path, tmp_path_factory):
    """Like `mini`, for tests that only ask. Its synsets are encoded once for them all."""
    with Store(shutil.copy(mini_path, tmp_path_factory.mktemp("shared"))) as store:
        yield store
