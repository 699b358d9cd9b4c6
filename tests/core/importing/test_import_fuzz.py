import random

import pytest

from tests.core.importing.mangling import try_dbc, try_sql


@pytest.mark.parametrize("attempt", [try_sql, try_dbc])
def test_a_mangled_file_gives_a_pack_that_loads_or_a_message(attempt, tmp_path):
    outcomes = {attempt(random.Random(seed), tmp_path) for seed in range(40)}
    assert outcomes == {True, False}
