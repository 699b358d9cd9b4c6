"""Party AI remembers how far its spells reach, and must forget when that changes."""

import pytest

CONTENT = """
[actors.a]
ai = "damage"
team = "party"
speed_yards = 0
spells = ["near"]
[actors.b]
ai = "none"
team = "enemy"
max_health = 10000
[spells]
near = { range_yards = 2, damage = 1 }
far = { range_yards = 100, damage = 1 }
"""


@pytest.mark.parametrize(
    "change", ['gm set a spells=["far"]', "gm config spells.near.range_yards=100"]
)
def test_party_ai_casts_once_a_change_brings_its_target_into_range(arena, change):
    run = arena("a........b", CONTENT).play("release a", "wait 2s")
    assert run.one("targeted").target == "b"
    assert not run.all("cast_went")
    assert run.play(change, "wait 1s").one("cast_went").caster == "a"
