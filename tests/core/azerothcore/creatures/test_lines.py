"""A line's timing, its edges and its speed limits."""

import pytest

from tests.core.azerothcore.scenes import Scene, degrees, exact, speed, unit
from tests.smart_arena import OGRE, path, row

SPAWN = "gm spawn creature_1 10 10"
scene = Scene(
    row("movement_ended", "talk 0"),
    sql=path("waypoints", 5, (17, 10), (17, 30)),
    toml="[auras.crawl]\nspeed_pct = -90\n",
    wall={(30, 24)},
)
JUMP = {yards: scene.order("jump 10 10", at=(10 + yards, 10)) for yards in (19.995, 20)}
GO = {
    at: scene.order("move_to", "position", at=at) for at in ((-3, -3), (83, 83), (31, 24), (70, 10))
}
WALK, ESCORT = scene.order("set_run 0"), scene.order("start_escort 2 5")
JUMP_SOUTH = scene.order("jump 10 10", at=(12.5, 30))


@pytest.mark.parametrize(("yards", "ms"), [(19.995, 2000), (20, 2050)])
def test_a_line_takes_a_millisecond_more_than_its_length_says(yards, ms):
    assert scene.play(SPAWN, JUMP[yards], "wait 2100ms").said() == [(ms, "0")]


def test_a_new_line_starts_from_just_where_the_last_had_got_to():
    run = scene.play(SPAWN, WALK, GO[70, 10], "wait 1s", JUMP_SOUTH)
    assert (degrees(run), exact(run.play("wait 1s"))) == (180, (12.5, 20))


def test_it_looks_along_each_part_of_its_line():
    run = scene.play(SPAWN, ESCORT)
    assert (degrees(run), degrees(run.play("wait 1100ms"))) == (270, 180)


@pytest.mark.parametrize(("start", "goal", "edge"), [(3, -3, 0), (76, 83, 79)])
def test_a_line_that_leaves_the_map_is_shown_along_its_edge(start, goal, edge):
    run = scene.play(f"gm spawn creature_1 {start} {start}", GO[goal, goal], "wait 1500ms")
    assert run.actor(OGRE).at == (edge, edge)


@pytest.mark.parametrize("x", [20, 29])
def test_a_line_bends_for_a_pillar_at_either_end(x):
    assert len(unit(scene.play(f"gm spawn creature_1 {x} 24", GO[31, 24])).motion.legs) > 1


@pytest.mark.parametrize(("gait", "yards_per_s"), [("", 0.7), (WALK, 0.25)])
def test_a_slowed_creature_may_go_at_under_a_yard_a_second(gait, yards_per_s):
    run = scene.play(SPAWN, gait, f"gm aura {OGRE} crawl", GO[70, 10])
    assert speed(run) == pytest.approx(yards_per_s)


def test_a_scripted_move_ends_a_walk_that_a_command_began():
    run = scene.play(SPAWN, f"as {OGRE} move 10 60", JUMP[20], "wait 3s")
    assert run.actor(OGRE).at == (30, 10)
