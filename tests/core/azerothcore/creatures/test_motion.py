"""Speeds and trips. These pin our rules."""

import math

import pytest

from drypull_core.azerothcore.creatures import geometry
from drypull_core.azerothcore.creatures.roster import unit_of
from tests.smart_arena import OGRE, after, insert, row

SPAWN = "gm spawn creature_1 10 10"
PULL = f"gm threat {OGRE} hero"
WAVE = f"emote 1 {OGRE}"
EAST = row("emote_received 1", "move_to 1", "position", at=(70, 10))
AURAS = """[auras.slow]\nspeed_pct = -50\n[auras.sprint]\nspeed_pct = 100
[auras.fear]\nfears = true\n[auras.daze]\nconfuses = true\n"""


def template(columns, entry=1):
    return f"UPDATE creature_template SET {columns} WHERE entry = {entry};"


def unit(run, key=OGRE):
    return unit_of(run.world, run.world.actors[key])


def exact(run, key=OGRE):
    """Return where a creature is now, in fields. Between its updates it may be a yard behind."""
    unit(run, key).motion.catch_up()
    return pytest.approx(run.world.actors[key].exact, abs=0.03)


def degrees(run, key=OGRE):
    return round(math.degrees(unit(run, key).orientation)) % 360


def speed(run):
    return unit(run).motion.yards_per_s


def test_angles_run_from_north_towards_west():
    assert geometry.direction(math.pi / 2) == 1j
    assert geometry.bearing(1 + 2j, 1 + 1j) == pytest.approx(1.5 * math.pi)
    assert geometry.towards(1 + 1j, 4 + 5j, 10) == 7 + 9j
    assert geometry.towards(1 + 1j, 1 + 1j, 2) == 3 + 1j


@pytest.mark.parametrize(("credit_type", "is_boss"), [(0, True), (1, False)])
def test_one_whose_death_ends_an_encounter_neither_limps_nor_is_thrown(smart, credit_type, is_boss):
    # ObjectMgr::LoadInstanceEncounters marks it. A credit of type 1 is a spell's id.
    sql = insert("instance_encounters", {"entry": 9, "creditType": credit_type, "creditEntry": 1})
    run = smart(EAST, sql=sql).play(SPAWN, f"gm set {OGRE} health=100", WAVE)
    assert (speed(run) == 7) == is_boss
    assert ("being_thrown" in run.world.actors[OGRE].spec.immune_to) == is_boss


def test_the_side_counts_as_in_front():
    others = (6 + 9j, 5 + 9j, 4 + 9j)
    assert [geometry.is_in_front(5 + 5j, 0, each) for each in others] == [True, True, False]
    assert [geometry.is_in_front(5 + 5j, math.pi / 2, each) for each in (9 + 6j, 9 + 4j)] == [
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("actions", "line", "yards_per_s"),
    [
        ([], "", 7),
        (["set_run 0"], "", 2.5),
        (["set_run 0", "set_run 1"], "", 7),
        (["set_run 0", "set_movement_flags 1"], "", 7),
        ([], f"gm aura {OGRE} slow", 3.5),
        ([], f"gm aura {OGRE} sprint", 14),
        (["set_run 0"], f"gm aura {OGRE} slow", 1.25),
        (["set_run 0"], f"gm aura {OGRE} sprint", 2.5),
        ([], f"gm hit {OGRE} 700", 7),
        ([], f"gm hit {OGRE} 900", 7 * 0.67),
        ([], f"gm set {OGRE} health=200", 7 * 0.84),
    ],
)
def test_a_line_is_timed_again_when_the_speed_changes(smart, actions, line, yards_per_s):
    run = smart(EAST, *(row("respawn", each) for each in actions), toml=AURAS)
    run.play(SPAWN, WAVE, line, "wait 1s")
    assert (10 + yards_per_s, 10) == exact(run)


@pytest.mark.parametrize(
    ("action", "yards_per_s"),
    [
        ("set_speed 1 1 5", 10.5),
        ("set_speed 0 2 0", 7),
        ("set_speed 3 2 0", 7),
        ("set_fly 1 200", 14),
        ("set_fly 1", 7),
    ],
)
def test_a_script_changes_the_speed_of_a_run_under_way(smart, action, yards_per_s):
    run = smart(EAST, row("emote_received 2", action)).play(SPAWN, WAVE, "wait 1s")
    assert (17 + yards_per_s, 10) == exact(run.play(f"emote 2 {OGRE}", "wait 1s"))


def test_a_walk_has_its_own_rate(smart):
    walk = row("respawn", "set_run 0")
    assert speed(smart(EAST, walk, sql=template("speed_walk = 2")).play(SPAWN, WAVE)) == 5
    assert speed(smart(EAST, walk, row("respawn", "set_speed 0 3 0")).play(SPAWN, WAVE)) == 7.5


def test_a_creature_that_cannot_move_takes_no_order_but_a_jump(smart):
    jump = row("emote_received 2", "jump 10 10", at=(20, 10))
    run = smart(EAST, jump, row("movement_ended 16", "talk 0"), sql=template("unit_flags = 4"))
    assert run.play(SPAWN, WAVE, "wait 1s").all("moved") == []
    assert (run.play(f"emote 2 {OGRE}", "wait 2s").actor(OGRE).at, run.said()) == (
        (20, 10),
        [(2050, "0")],
    )


def test_a_rooted_template_does_not_chase(smart):
    sql = insert("creature_template_movement", {"creatureid": 1, "rooted": 1})
    assert smart(EAST, sql=sql).play(SPAWN, PULL, "wait 2s").all("moved") == []


@pytest.mark.parametrize(
    "line", [f"gm aura {OGRE} stun 1s", f"gm aura {OGRE} freeze 1s", f"emote 2 {OGRE}"]
)
def test_a_trip_that_is_held_up_ends_where_it_stands(smart, line):
    rows = row("emote_received 2", "set_root 1"), after(2000, "set_root 0")
    run = smart(EAST, *rows, row("movement_ended 8 1", "talk 0")).play(SPAWN, WAVE, "wait 1s", line)
    assert exact(run.play("wait 2s")) == (17, 10)
    assert 2000 <= run.said()[0][0] <= 2100


def test_a_rooted_creature_does_not_set_off(smart):
    run = smart(EAST, row("respawn", "set_root 1")).play(SPAWN, WAVE, "wait 1s")
    assert exact(run) == (10, 10)


def test_a_trip_to_where_it_stands_is_a_small_step_forward(smart):
    run = smart(row("emote_received 1", "move_to 1", "position", at=(10, 10)))
    assert exact(run.play(SPAWN, WAVE, "wait 1s")) == (10, 9.8)


@pytest.mark.parametrize(("target_o", "facing"), [(0, 270), (0.5, 29)])
def test_it_ends_a_trip_facing_the_rows_angle_or_else_the_way_it_came(smart, target_o, facing):
    run = smart(row("emote_received 1", "move_to 1", "position", at=(15, 10), target_o=target_o))
    assert degrees(run.play(SPAWN, WAVE, "wait 1s")) == facing


def test_a_controlled_trip_is_finished_before_an_ordinary_one_begins(smart):
    first = row("emote_received 1", "move_to 2 0 1", "position", at=(10, 17))
    run = smart(first, EAST, row("movement_ended 8 2", "talk 0")).play(SPAWN, WAVE, "wait 12s")
    assert (run.said(), run.actor(OGRE).at) == ([(1050, "0")], (70, 10))


def test_a_line_beyond_the_map_ends_on_its_edge(smart):
    for goal, edge in (((-9, -9), (0, 0)), ((90, 90), (79, 79))):
        run = smart(row("emote_received 1", "move_to 1", "position", at=goal))
        assert run.play(SPAWN, WAVE, "wait 17s").actor(OGRE).at == edge


def test_a_way_round_a_wall_takes_about_as_long_as_its_corners_say(smart):
    wall = {(20, y) for y in range(20)}
    rows = (
        row("emote_received 1", "move_to 1", "position", at=(30, 10)),
        row("movement_ended", "talk 0"),
    )
    ((ms, _),) = smart(*rows, wall=wall).play(SPAWN, WAVE, "wait 6s").said()
    assert 2 * math.hypot(10, 10) / 7 < ms / 1000 < 2 * math.hypot(11, 11) / 7


def test_a_teleport_ends_its_line_and_turns_it(smart):
    hop = row("emote_received 2", "teleport 0", at=(60, 60), target_o=1)
    run = smart(EAST, hop).play(SPAWN, WAVE, "wait 1s", f"emote 2 {OGRE}", "wait 1s")
    assert (run.one("teleported").to, run.actor(OGRE).at, degrees(run)) == ((60, 60), (60, 60), 57)


def test_placing_a_creature_ends_its_trip_and_moves_its_home(smart):
    run = smart(EAST).play(SPAWN, WAVE, "wait 1s", f"gm place {OGRE} 40 55", "wait 1s")
    assert run.actor(OGRE).at == (40, 55)
    run.play(PULL, "wait 1s", f"gm place {OGRE} 45 45", "gm despawn hero", "wait 3s")
    assert run.actor(OGRE).at == (40, 55)


def test_a_player_who_takes_control_ends_its_line_and_it_chases_again_on_release(smart):
    run = smart(EAST).play(
        "gm spawn creature_1 40 70", PULL, "wait 1s", f"control {OGRE}", "wait 1s"
    )
    assert run.actor(OGRE).at == (40, 63)
    assert run.play(f"release {OGRE}", "wait 4s").all("swung")
