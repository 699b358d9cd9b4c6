import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlglot import exp

from drypull_core.azerothcore.sql import statements
from drypull_core.azerothcore.sql.queries import parse
from tests.core.importing.mangling import try_dbc, try_sql

PIECES = ["a", "é", " ", ";", ",", "(", ")", "--", "#", "/*", "*/", "`", "\n", "NULL", "1"]
PIECES += [r"\\", r"\'", r"\"", r"\n", r"\r", r"\t", "''", '"']
STRINGS = st.lists(st.sampled_from(PIECES), max_size=8).map(lambda parts: f"'{''.join(parts)}'")


@pytest.mark.parametrize("attempt", [try_sql, try_dbc])
def test_a_mangled_file_gives_a_pack_that_loads_or_a_message(attempt, tmp_path):
    outcomes = {attempt(random.Random(seed), tmp_path) for seed in range(40)}
    assert outcomes == {True, False}


@given(st.lists(STRINGS, min_size=1, max_size=4))
def test_the_quick_reading_of_a_row_agrees_with_the_parser(strings):
    text = f"({', '.join(strings)})"
    (statement,) = statements.split(f"/* ' */ {text}; -- '")
    (row,) = statements.rows(statement.text, 0)
    tree = parse(f"INSERT INTO t VALUES {text}").find(exp.Tuple)
    assert row.values == [each.name for each in tree.expressions]
