"""What a creature or an object is like on entering the world."""

from drypull_core.azerothcore.creatures.units import Player, Unit
from tests.core.azerothcore.scenes import (
    Scene,
    degrees,
    exact,
    placed,
    template,
    unit,
    victims,
)
from tests.smart_arena import GUIDE, insert, spawn

ACTORS = (
    placed("near", 7, 1, (10, 10))
    + placed("moved", 8, 1, (30, 30))
    + '[actors.gate]\ntemplate = "object_1"\nguid = 9\nat = [41, 40]\n'
    + '[actors.stray]\nnpc = true\nai = "worldserver"\nat = [5, 5]\n'
    + "[actors.rock]\nobject = true\nat = [6, 6]\n"
)
scene = Scene(
    sql=spawn("creature", 7, 1, (10.25, 10), orientation=1)
    + spawn("creature", 8, 1, (20, 20))
    + spawn("gameobject", 9, 1, (41, 40), state=2)
    + insert("gameobject_template_addon", {"entry": 1, "faction": 14})
    + insert("gameobject_template_addon", {"entry": 2, "flags": 32})
    + template("faction = 11, detection_range = 20", 2),
    toml=ACTORS,
)
EVADE = scene.order("evade", to="near")
POINT_AT_NEAR = scene.order("emote 1", "creature_by_guid 7", to="moved")


def test_a_spawn_stands_on_its_rows_very_spot_unless_the_scenario_has_moved_it():
    run = scene.play()
    assert (exact(run, "near"), exact(run, "moved")) == ((10.25, 10), (30, 30))


def test_a_spawn_evades_to_its_very_spot_and_facing():
    run = scene.play("gm threat near hero", "wait 1s", EVADE, "wait 2s")
    assert (exact(run, "near"), degrees(run, "near")) == ((10.25, 10), 57)


def test_a_spawn_that_has_been_taken_out_is_not_found_by_its_guid():
    run = scene.play(POINT_AT_NEAR, "gm despawn near", POINT_AT_NEAR)
    assert [reason for _, reason in run.whys()] == ["no_target"]


def test_a_creature_that_appears_notices_its_enemies_at_once():
    assert victims(scene.play("gm spawn creature_2 10 15"), GUIDE) == [(0, "near")]


def test_an_object_has_its_addons_faction_if_that_names_one():
    run = scene.play("gm spawn object_2 5 9")
    assert [unit(run, key).faction.id for key in ("gate", "object_2_1")] == [14, 35]


def test_an_object_starts_in_its_spawns_state():
    assert unit(scene.play(), "gate").state.name == "ALTERNATIVE"


def test_an_actor_with_no_template_row_is_a_plain_unit_or_a_player():
    run = scene.play("wait 1s")
    assert [type(unit(run, key)) for key in ("stray", "rock", "hero")] == [Unit, Unit, Player]
