import os
import subprocess
import sys

import pytest

from drypull_core.loading.loader import load
from drypull_core.schema.source import Source
from drypull_core.support.errors import BadInput
from tests.arena import Run

WORLD = """
include = ["pack:wow"]
player = "hero"
[maps]
home = { rows = "......\\n......" }
trap = { rows = "..." }
port = { rows = "......" }
sea = { rows = "..." }
isle = { rows = "......", name = "Far Isle", zone = "The South Seas" }
moon = { rows = "..#.." }
[gates]
pit = { map = "home", area = [2, 0, 2, 0], to_map = "trap", to = [0, 0] }
road = { map = "home", area = [5, 0, 5, 1], to_map = "port", to = [0, 0] }
[actors]
hero = { template = "dummy", map = "home", at = [0, 0] }
friend = { team = "neutral", map = "home", at = [4, 0] }
port_master = { team = "neutral", map = "port", at = [5, 0] }
sea_master = { team = "neutral", map = "sea", at = [0, 0] }
isle_master = { team = "neutral", map = "isle", at = [0, 0] }
hermit = { team = "neutral", map = "isle", at = [5, 0] }
shark = { ai = "none", attack_damage = 5, map = "sea", at = [2, 0] }
[spells]
wave = { target = "self", area = { radius_fields = 3 }, damage = 5, push.distance_fields = 1 }
[flights]
port_master = { links = ["sea_master"] }
sea_master = { leg_ms = 2000 }
isle_master = { links = ["sea_master"] }
"""
BOARD = "gm place hero 4 0 port\nuse port_master\nchoose I need\nchoose Far"
OVER_THE_SEA = "wait for teleported map=sea"


@pytest.fixture
def run(tmp_path):
    (tmp_path / "world.toml").write_text(WORLD, encoding="utf-8")
    return Run(load(Source(str(tmp_path / "world.toml"))))


def maps_entered(run):
    return [each.map for each in run.all("teleported")]


def test_go_to_walks_up_to_someone_and_round_a_gate(run):
    run.play("go to friend", "wait for arrived target=friend")
    assert run.actor("hero").at in ((3, 0), (3, 1))
    assert maps_entered(run) == []


@pytest.mark.parametrize("place", ["isle", "Far Isle", '"far isle"', "The South Seas", "hermit"])
def test_go_to_takes_a_road_and_then_a_flight(run, place):
    run.play(f"go to {place}", "wait for arrived map=isle")
    assert maps_entered(run) == ["port", "sea", "isle"]
    assert run.actor("hero").at == ((4, 0) if place == "hermit" else (1, 0))


def test_one_who_stands_on_a_gate_can_still_go_through_it(run):
    run.play("gm place hero 2 0", "go to trap", "wait for arrived map=trap")


def test_a_place_that_nothing_leads_to_is_refused(run):
    assert run.play("go to moon").one("refused").reason == "no_path"


def test_an_unknown_place_is_bad_input(run):
    with pytest.raises(BadInput, match="did you mean 'hermit'"):
        run.play("go to hermti")


def test_stop_ends_a_journey(run):
    run.play("go to isle", "stop", "wait 20s", "expect no arrived", "expect no teleported")


def test_a_flight_master_flies_you_over_each_stop_for_its_time(run):
    run.play(BOARD, "expect actor hero flying=true menu=null", "wait for flight_ended landed=true")
    assert run.one("flight_started").over == ("sea",)
    assert run.one("flight_ended").ms == 1000 + 2000 + 1000
    run.play("expect actor hero map=isle flying=false progress=null")


def test_nobody_walks_or_talks_on_a_flight(run):
    run.play(BOARD, "move 0 0", "use port_master", "go to home")
    assert [each.reason for each in run.all("refused")] == ["flying"] * 3


@pytest.mark.parametrize("spell", ["frostbolt shark", "fire_blast shark", "hearthstone", "heal"])
def test_nobody_casts_on_a_flight(run, spell):
    run.play(BOARD, OVER_THE_SEA, f"cast {spell}", "expect no cast_started")
    failed = run.one("cast_failed")
    assert (failed.reason, failed.started, failed.detail) == ("moving", False, "on a flight")


def test_taking_off_cancels_a_cast(run):
    to_the_port, *boarding = BOARD.splitlines()
    run.play(to_the_port, "cast hearthstone", *boarding)
    run.play("expect 1 cast_failed reason=interrupted", "wait 20s")
    assert (run.all("cast_went"), run.actor("hero").map) == ([], "isle")


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("as shark cast fire_blast hero", "cast_failed reason=bad_target detail~flight"),
        ("as shark cast wave", "why about=area subject=hero reason=flying"),
        ("as shark attack hero", "refused reason=bad_target"),
        ("attack shark", "refused reason=flying"),
    ],
)
def test_nobody_fights_with_someone_on_a_flight(run, line, answer):
    run.play("gm set hero attack_damage=5", BOARD, OVER_THE_SEA, line, f"expect {answer}")
    run.play("wait for flight_ended landed=true", "expect no damage", "expect no pushed")


@pytest.mark.parametrize("line", ["gm place hero 0 0 home", "gm kill hero"])
def test_a_teleport_or_death_cuts_a_flight_short(run, line):
    run.play(BOARD, line, "expect actor hero flying=false progress=null", "wait 10s")
    assert (run.one("flight_ended").landed, "isle" in maps_entered(run)) == (False, False)


def test_networkx_waits_for_a_route_and_no_hash_seed_changes_it():
    program = """
import sys
from tests.arena import builtin
run = builtin("wardens").play("go to aemos", "wait for arrived", "gm goto hero 1", "go to taxi_1",
                              "wait for arrived", "use taxi_1")
assert "networkx" not in sys.modules
for place in ("tyese", "dest_73", "dest_15"):
    run.play(f"go to {place}", "wait for arrived")
print(run.events)
"""
    outputs = [
        subprocess.run(
            [sys.executable, "-c", program],
            env=os.environ | {"PYTHONHASHSEED": seed, "PYTHONUTF8": "1"},
            capture_output=True,
            check=True,
        ).stdout
        for seed in ("1", "2")
    ]
    assert outputs[0] == outputs[1]
