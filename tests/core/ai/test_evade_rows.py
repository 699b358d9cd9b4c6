"""Rows that run when a creature gives up the fight."""

import pytest

ROWS = """
max_health = 100
leash_yards = 3
ai_rows.0 = { when = "aggro", phase = 1 }
ai_rows.1 = { when = "evade", phases = [1], say = "Bye." }
ai_rows.2 = { when = "evade", phase = 2 }
"""


@pytest.fixture
def fight(arena):
    return arena("Ha..........", cast={"H": ("mob", ROWS)}).play("gm threat mob a", "wait 500ms")


@pytest.mark.parametrize("ending", ["gm kill a", "gm place a 11 0"], ids=["a wipe", "the leash"])
def test_they_run_in_the_fights_phase_and_the_next_fight_starts_in_phase_0(fight, ending):
    fight.play(ending, "wait 3s")
    assert fight.one("said").text == "Bye."
    assert [each.phase for each in fight.all("phase_changed")] == [1, 2, 0]


def test_a_fight_that_ends_with_no_evade_leaves_its_phase_too(fight):
    fight.play("gm set mob team=neutral", "wait 50ms")
    assert [each.phase for each in fight.all("phase_changed")] == [1, 0]
    assert not fight.all("said")
