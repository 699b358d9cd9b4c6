"""The roster's short cuts change nothing: its cells, and updating only those who are due."""

import random

import pytest

from drypull_core.azerothcore.creatures.roster import Roster, roster_of
from drypull_core.azerothcore.creatures.units import Creature
from tests.core.azerothcore.smartai.test_any_script import LINES, SQL, any_script
from tests.smart_arena import MAGE, OGRE, after, insert


def test_the_cells_find_just_whom_a_look_at_everyone_finds(smart):
    sql = insert(
        "creature_template_model",
        {"creatureid": 3, "creaturedisplayid": 9, "displayscale": 6, "probability": 1},
    )
    dice, run = random.Random(0), smart(after(0, "wander 30"), sql=sql)
    run.play(
        *(
            f"gm spawn creature_{1 + n % 3} {dice.randrange(80)} {dice.randrange(80)}"
            for n in range(60)
        )
    )
    run.play("wait 8s", f"gm place {MAGE} 33 33", "gm despawn creature_2_1")
    roster = roster_of(run.world)
    everyone = [roster.unit_of(each) for each in run.world.actors.values()]
    for unit in everyone:
        for yards in (3, 14):
            assert roster.near(unit, yards) == [
                each for each in everyone if unit.gap_to(each) < yards
            ]


def random_play(smart, seed):
    dice = random.Random(seed)
    owners = (1, 0), (2, 0), (3, 0), (1, 1), (2, 1), (100, 9)
    run = smart(*(row for owner in owners for row in any_script(dice, *owner)), sql=SQL, seed=seed)
    run.attempt(*(f"gm spawn creature_{n} {34 + 4 * n} 50" for n in (1, 2, 3)))
    run.attempt("gm spawn object_1 41 40", "gm spawn object_2 39 40", "wait 1s")
    run.attempt(f"gm threat {OGRE} hero", f"gm threat {MAGE} ally", "wait 3s")
    for _ in range(15):
        if len(run.world.actors) < 15:
            run.attempt(dice.choice(LINES).format(f"creature_{dice.randint(1, 3)}_1"))
    # An object's script is not woken to say that the server has dropped a row.
    return [each for each in run.events if each.type != "why" or each.reason != "dropped"]


@pytest.mark.parametrize("seed", range(12))
def test_updating_everyone_on_every_tick_gives_the_same_events(smart, monkeypatch, seed):
    """Those on the move are updated in both runs: their steps are otherwise told a yard late."""
    run_tick = Roster.run_tick

    def play(stirs):
        def stir_and_run(roster, update):
            for body in filter(stirs, roster.bodies):
                body.stir()
            run_tick(roster, update)

        monkeypatch.setattr(Roster, "run_tick", stir_and_run)
        return random_play(smart, seed)

    assert play(lambda body: isinstance(body, Creature) and body.motion.legs) == play(bool)
