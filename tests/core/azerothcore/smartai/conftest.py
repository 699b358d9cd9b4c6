from functools import partial

import pytest

from tests import smart_arena


@pytest.fixture
def smart(tmp_path):
    """Start a world from rows: see `tests.smart_arena`."""
    return partial(smart_arena.start, tmp_path)
