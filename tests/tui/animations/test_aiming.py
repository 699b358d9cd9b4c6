"""The mark of a ground spell being aimed covers what the spell would hit."""

import pytest

from tests.tui.stage import model_of, picture

RAIN = """
spells.rain = { target = "ground", range_yards = 30, damage = 1, area = { radius_yards = 2 } }
rules.range = { reach_yards = 1.5, areas_gain_reach = GAINS }
"""


@pytest.mark.parametrize(("gains", "fields_each_side"), [("false", 2), ("true", 3)])
def test_it_gains_a_bodys_reach_where_the_area_does(arena, gains, fields_each_side):
    model = model_of(arena("a...........", RAIN.replace("GAINS", gains), player="a", yards=1))
    model.aiming, model.cursor = "rain", (6, 0)
    assert picture(model)[0].count("∘") == 2 * fields_each_side
