import math

import pytest

from drypull_tui.panels.gossip import Gossip
from drypull_tui.state.chart_position import chart_position
from tests.arena import builtin
from tests.tui.stage import model_of, plain


def at_the_chart(continent, *lines):
    run = builtin("waygate").play(*lines, "say .waygate", "wait 1s", f'choose "{continent}"')
    return model_of(run)


def test_a_player_in_southshore_is_marked_there():
    model = at_the_chart("Eastern")
    # The table has Southshore's stone at x -853, y -534.
    assert math.dist(chart_position(model, model.actor.menu), (534, 853)) < 5
    assert "@ you" in "".join(plain(Gossip(model).draw(100, 24)))


@pytest.mark.parametrize("continent", ["Kalimdor", "Outland", "Northrend"])
def test_another_continents_chart_has_no_mark(continent):
    model = at_the_chart(continent)
    assert chart_position(model, model.actor.menu) is None
