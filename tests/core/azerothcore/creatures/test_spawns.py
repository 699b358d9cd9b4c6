"""What a spawn does by itself: stand, wander, patrol, or fight beside its formation."""

import pytest

from tests.core.azerothcore.scenes import Scene, creature, placed, speed
from tests.smart_arena import MARK, insert, path, spawn

SPAWNS = {
    "leader": (1, (10, 70), {}),
    "member": (3, (40, 70), {}),
    "stroller": (2, (20, 20), {"movementtype": 1, "wander_distance": 15}),
    "stander": (2, (30, 10), {"movementtype": 0, "wander_distance": 15}),
    "walker": (2, (50, 10), {"movementtype": 2, "wander_distance": 15}),
    "loner": (3, (60, 70), {}),
}
scene = Scene(
    sql="".join(
        spawn("creature", guid, entry, at, **columns)
        for guid, (entry, at, columns) in enumerate(SPAWNS.values(), 1)
    )
    + "".join(
        insert("creature_formations", {"leaderguid": 1, "memberguid": guid, "groupai": 7})
        for guid in (1, 2)
    )
    + "".join(insert("creature_addon", {"guid": guid, "path_id": 1}) for guid in (4, 5))
    + insert("creature_addon", {"guid": 6, "auras": str(MARK)})
    + path("waypoint_data", 1, (70, 10))
    + creature(5, movementtype=1)
    + creature(6, movementtype=2),
    toml="".join(
        placed(key, guid, entry, at) for guid, (key, (entry, at, _)) in enumerate(SPAWNS.items(), 1)
    ),
)
LEADER_EVADES = scene.order("evade", to="leader")


def fighters(run):
    return [key for key in SPAWNS if run.actor(key).in_combat]


def test_its_movement_type_alone_says_whether_it_wanders_or_patrols():
    run = scene.play("wait 6100ms")
    assert {each.actor for each in run.all("moved")} == {"stroller", "walker"}
    assert run.actor("walker").at == (65, 10)


@pytest.mark.parametrize("entry", [5, 6])
def test_one_with_no_spawn_has_no_ground_to_wander_and_no_path(entry):
    run = scene.play(f"gm spawn creature_{entry} 5 5", "wait 5s")
    assert speed(run, f"creature_{entry}_1") == 0


def test_a_spawn_enters_with_its_addons_aura():
    assert list(scene.play().actor("loner").auras) == [f"spell_{MARK}"]


@pytest.mark.parametrize(
    ("pulled", "joined"), [("member", ["leader", "member"]), ("loner", ["loner"])]
)
def test_a_fight_brings_in_only_its_own_formation(pulled, joined):
    assert fighters(scene.play(f"gm threat {pulled} hero")) == joined


def test_a_formation_goes_home_with_its_leader():
    assert fighters(scene.play("gm threat leader hero", "gm threat loner hero", LEADER_EVADES)) == [
        "loner"
    ]
