from types import SimpleNamespace

import pytest

from drypull_sessions.server.pace import Allowance, Pace


@pytest.fixture
def wall():
    return SimpleNamespace(s=0.0)


@pytest.mark.parametrize(("speed", "ticks"), [(0.25, 50), (1, 200), (8, 1600)])
def test_ten_seconds_of_sleeping_and_waking_give_the_speeds_ticks(wall, speed, ticks):
    pace, taken = Pace(lambda: wall.s), 0
    pace.restart(speed)
    while wall.s < 10.001:
        wall.s = min(wall.s + pace.sleep_s() + 0.002, 10.001)
        taken += pace.take_due()
    assert taken == ticks


def test_an_hour_asleep_is_not_made_up_for(wall):
    pace = Pace(lambda: wall.s)
    wall.s = 3600
    assert pace.take_due() in (5, 6)
    assert pace.take_due() == 0


def test_an_allowance_refills_at_its_rate_up_to_its_size(wall):
    allowance = Allowance(200, 200, lambda: wall.s)
    assert sum(allowance.take() for _ in range(300)) == 200
    wall.s = 0.25
    assert sum(allowance.take() for _ in range(300)) == 50
    wall.s = 100
    assert sum(allowance.take() for _ in range(300)) == 200
