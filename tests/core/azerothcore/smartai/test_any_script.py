"""Whatever rows say, a run neither fails nor hangs, and its events account for its state."""

import os
import random

import pytest

from drypull_core.azerothcore.declarations.marks import UNMODELLED
from drypull_core.azerothcore.declarations.script_row import DECLARED
from drypull_replays.sweep.invariants import Invariants
from tests.smart_arena import insert, path

SEEDS = int(os.environ.get("DRYPULL_SCRIPT_SEEDS", "8"))
COMMON_EVENTS = (
    "update", "in_combat", "link", "aggro", "death", "reset", "data_set", "evade", "respawn",
)  # fmt: skip
SQL = (
    path("waypoints", 1, (30, 30), (30, 50))
    + path("waypoint_data", 1, (50, 30), (200, 50))
    + insert("creature_summon_groups", {"summonerid": 1, "groupid": 1, "entry": 4, "summontype": 3})
)
LINES = [
    "wait 1s", "wait 2s", "wait 350ms", "wait 4s", "gm threat {} hero", "gm threat {} ally",
    "gm kill {}", "gm despawn {}", "gm hit {} 400", "gm place {} 20 45", "gm place hero 44 36",
    "gm aura {} stun 1s", "cast spell_1 {}", "emote 1 {}", "use object_1_1", "use object_2_1",
    "control {}", "release {}", "move 30 42", "as {} move 45 52",
]  # fmt: skip


def any_value(dice, parameter):
    if parameter.limits:
        return dice.randint(parameter.limits[0], min(parameter.limits[1], parameter.limits[0] + 8))
    choices = {
        "ms": (0, 300, 700, 1000), "yards": (0, 5, 40), "pct": (0, 50, 100), "bool": (0, 1),
        "flags": (0, 1, 2, 4, 64, 256), "list": (100,), "faction": (0, 11, 14, 35),
        "spell": (1, 2, 3, 4), "creature": (1, 2, 3, 4), "object": (1, 2),
    }  # fmt: skip
    return dice.choice(choices.get(parameter.kind, (0, 1, 1, 2)))


def any_part(dice, role, among=None):
    played = [
        each
        for each in DECLARED[role].values()
        if each.number not in UNMODELLED[role] and (among is None or each.name in among)
    ]
    declared = dice.choice(played)
    values = {each.name: any_value(dice, each) for each in declared.parameters}
    for low, high, _ in declared.pairs.values():
        values[low], values[high] = sorted((values[low], values[high]))
    cells = {f"{role}_param{n}": values[each.name] for n, each in enumerate(declared.parameters, 1)}
    return {f"{role}_type": declared.number, **cells}


def any_script(dice, owner, source):
    count = 14
    for row_id in range(count):
        among = ["update"] if source == 9 else dice.choice([COMMON_EVENTS, None])
        yield {
            "entryorguid": owner,
            "source_type": source,
            "link": dice.choice([0, 0, (row_id + 1) % count]),
            "target_x": -dice.choice([0, 3, 35]),
            "target_y": -dice.choice([0, 3, 45]),
            **any_part(dice, "event", among),
            **any_part(dice, "action"),
            **any_part(
                dice, "target", dice.choice([["self"], ["victim", "closest_creature"], None])
            ),
        }


@pytest.mark.parametrize("seed", range(SEEDS))
def test_random_rows_and_random_play_break_nothing(smart, seed):
    dice = random.Random(seed)
    owners = (1, 0), (2, 0), (3, 0), (1, 1), (2, 1), (100, 9)
    rows = [row for owner in owners for row in any_script(dice, *owner)]
    run = smart(*rows, sql=SQL, wall={(x, 47) for x in range(36, 44)}, seed=seed)
    invariants = Invariants()
    invariants.on_events(run.world, run.events)
    run.runner.sinks.append(invariants)
    run.attempt(*(f"gm spawn creature_{n} {37 + 2 * n} 43" for n in (1, 2, 3)))
    run.attempt("gm spawn object_1 41 40", "gm spawn object_2 39 40")
    run.attempt("wait 1s", "gm threat creature_1_1 hero", "gm threat creature_3_1 ally", "wait 3s")
    for _ in range(20):
        if len(run.world.actors) < 30:
            run.attempt(dice.choice(LINES).format(f"creature_{dice.randint(1, 3)}_1"))
    invariants.check(run.world)
    assert run.all("row_fired")
