"""Large batches collect garbage less often, and leave the program's setting as it was."""

import gc

import pytest

from lexstore.garbage_collection import rare_collections


def test_the_threshold_comes_back_after_nested_work_and_an_error():
    before = gc.get_threshold()
    with pytest.raises(KeyError), rare_collections():
        with rare_collections():
            pass
        assert gc.get_threshold()[0] > before[0]
        raise KeyError
    assert gc.get_threshold() == before
