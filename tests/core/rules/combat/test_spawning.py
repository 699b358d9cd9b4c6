import pytest

from drypull_core.support.errors import BadInput

RATS = """
templates.rat = { ai = "none", respawn_ms = 3000 }
spawns.nest = { template = "rat", area = [1, 0, 5, 0], count = 40 }
"""


@pytest.fixture
def cellar(arena):
    return lambda *sets, toml="": arena("a.#s.~.", RATS + toml, sets=sets)


def rats(run):
    return {key: each for key, each in run.view.actors.items() if each.template == "rat"}


def test_an_area_fills_with_its_count_on_floor_outside_safezones(cellar):
    found = rats(cellar())
    assert list(found) == [f"rat_{n}" for n in range(1, 41)]
    assert {each.at for each in found.values()} == {(1, 0), (4, 0)}


def test_the_dead_come_back_whole_under_their_key_each_time(cellar):
    run = cellar("spawns.nest.count=1").play("wait 1s", "gm kill rat_1", "wait 4s", "gm kill rat_1")
    run.play("wait 3s")
    assert [each.ms for each in run.all("spawned", actor="rat_1")] == [0, 4000, 8000]
    assert (run.actor("rat_1").alive, run.actor("rat_1").health) == (True, 100)


def test_a_placed_actor_comes_back_at_home(cellar):
    run = cellar("spawns.nest.count=0", toml='actors.king = { template = "rat", at = [6, 0] }')
    run.play("gm terrain arena 5 0 5 0 floor", "as king move 4 0", "wait 1s", "gm kill king")
    assert run.play("wait 3s").actor("king").at == (6, 0)


@pytest.mark.parametrize(
    ("sets", "line"), [(["spawns.nest.respawns=false"], ""), ([], "gm despawn rat_1")]
)
def test_nothing_comes_back_to_a_once_only_area_or_after_a_despawn(cellar, sets, line):
    run = cellar(*sets).play("gm kill rat_1", line, "wait 9s")
    assert len(run.all("spawned", actor="rat_1")) == 1


def test_an_areas_own_health_lasts_over_a_respawn(cellar):
    run = cellar("spawns.nest.max_health=7").play("gm kill rat_1", "wait 3s")
    assert [each.health for each in run.all("spawned", actor="rat_1")] == [7, 7]


def test_a_wave_waits_to_be_called(cellar):
    run = cellar("spawns.nest.wave=2").play("gm wave 1")
    assert (rats(run), run.one("refused").reason) == ({}, "unknown_name")
    assert len(rats(run.play("gm wave 2"))) == 40


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("area=[2,0,3,0]", "holds no field"),
        ("area=[5,0,1,0]", "top left corner"),
        ("area=[50,50,60,60]", "holds no field"),
        ("count=2000", "over the limit of 2000"),
    ],
)
def test_an_area_that_cannot_be_filled_is_refused(cellar, setting, words):
    with pytest.raises(BadInput, match=words):
        cellar(f"spawns.nest.{setting}")
