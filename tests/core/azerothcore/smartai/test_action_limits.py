"""Actions and targets at the ends of their ranges. Worked out from the server's SmartScript."""

import pytest

from tests.core.azerothcore.scenes import STRIPS, Scene, emotes, texts, unit
from tests.smart_arena import MAGE, OGRE, ZAP, row

SPAWN = "gm spawn creature_3 0 0 road"
scene = Scene(
    row("respawn 1 34", "talk 0"),
    row("respawn 1 0", "talk 1"),
    row("data_set 1 1", "talk 2", event_flags=1),
    layer=STRIPS,
)
ZAP_HERO = scene.order(f"cast {ZAP}", "invoker", of=3)
DRAIN = {amount: scene.order(f"remove_power 0 {amount}", of=3) for amount in (1000, 1001)}
SHIELD_SELF, FLAG = (scene.order(f"set_unit_flags {each}", of=3) for each in ("2 0", "1 1"))
SHIELD_HERO = scene.order("set_unit_flags 2", "invoker", of=3)
POINT_AT_ENEMY = scene.order("emote 1", "closest_enemy 50", of=3)
POINT_AT_OGRE = scene.order("emote 1", "closest_creature 1", of=3)


@pytest.mark.parametrize(("x", "reasons"), [(102, []), (103, ["out_of_range"])])
def test_a_cast_reaches_up_to_its_range_between_the_two_bodies(x, reasons):
    run = scene.play(SPAWN, f"gm place hero {x} 0 road", ZAP_HERO)
    assert [reason for _, reason in run.whys()] == reasons


@pytest.mark.parametrize(("amount", "left"), [(1000, 0), (1001, 1000)])
def test_taking_all_of_its_mana_empties_it_and_taking_more_fills_it(amount, left):
    assert scene.play(SPAWN, DRAIN[amount]).actor(MAGE).mana == left


def test_mana_that_a_script_has_taken_comes_back():
    run = scene.play(SPAWN, f"gm set {MAGE} mana_regen=1", DRAIN[1000])
    assert run.play("wait 2s").actor(MAGE).mana > 0


def test_the_second_field_of_unit_flags_is_kept_apart_from_the_first():
    me = unit(scene.play(SPAWN, SHIELD_SELF, FLAG), MAGE)
    assert (me.unit_flags, me.unit_flags2) == (2, 1)


def test_the_nearest_enemy_is_one_that_it_may_attack():
    run = scene.play(SPAWN, "gm place hero 5 0 road", "gm place ally 9 0 road", SHIELD_HERO)
    assert run.play(POINT_AT_ENEMY).shown("emote").actor == "ally"


@pytest.mark.parametrize(("x", "found"), [(102, True), (103, False)])
def test_the_nearest_creature_is_looked_for_under_100_yards_off(x, found):
    assert (
        bool(emotes(scene.play(SPAWN, f"gm spawn creature_1 {x} 0 road", POINT_AT_OGRE))) == found
    )


@pytest.mark.parametrize(("place", "text"), [("hall", "0"), ("road", "1")])
def test_a_row_for_spawning_on_a_map_runs_only_there(place, text):
    assert texts(scene.play(f"gm spawn creature_1 0 0 {place}")) == [text]


def test_a_row_that_runs_once_says_that_it_is_spent_when_it_is_set_off_again():
    run = scene.play("gm spawn creature_1 5 5", *[f"gm event {OGRE} data_set 1 1"] * 2)
    assert (texts(run).count("2"), run.whys()) == (1, [("creature_1:2", "spent")])
