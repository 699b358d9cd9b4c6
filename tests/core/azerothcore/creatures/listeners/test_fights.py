"""How blows, heals, auras and staged pulls reach a creature."""

import pytest

from tests.core.azerothcore.scenes import (
    AURAS,
    PULL,
    Scene,
    creature,
    emotes,
    exact,
    shown,
    speed,
    template,
    unit,
)
from tests.smart_arena import IMP, MAGE, OGRE, row

SPAWN = "gm spawn creature_1 40 43"
HEALED, DAMAGED, HURT = 1, 2, 3
SPELLS = """[spells.mend]\ntarget = "any"\nheal = 50\n[auras.renew]\nheal = 50
[spells.smite]\ndamage = 400\ngcd = false\n[spells.scare]\naura = "fear"\nprovokes = false\n"""
scene = Scene(
    row("healed 1 99", f"emote {HEALED}"),
    row("healed 1 99", f"emote {HEALED}", "invoker"),
    row("damaged 1 999", f"emote {DAMAGED}", of=3),
    row("health 0 50", f"emote {HURT}", of=5),
    sql=creature(5) + template("flags_extra = 0x2000", 4),
    toml=SPELLS + AURAS,
)
TOUGH = scene.order("set_invincibility 200")
SOUTH, LEAP = scene.order("move_to", "position", at=(40, 79)), scene.order("jump 5 1", at=(60, 43))
EVADE = scene.order("evade")


def test_a_heal_is_heard_with_its_healer_as_the_invoker():
    run = scene.play(SPAWN, f"gm hit {OGRE} 10", f"cast mend {OGRE}")
    assert [each.actor for each in shown(run, "emote")] == [OGRE, "hero"]


def test_a_heal_with_no_healer_is_heard_with_no_invoker():
    run = scene.play("gm config rules.auras.by_caster=false", SPAWN, f"gm hit {OGRE} 500")
    assert run.play(f"gm aura {OGRE} renew", "wait 1s").one("heal").source is None
    assert [each.actor for each in shown(run, "emote")] == [OGRE]


@pytest.mark.parametrize("line", [f"cast mend {OGRE}", f"gm set {OGRE} health=300"])
def test_a_runner_stops_limping_as_soon_as_it_is_better(line):
    run = scene.play(SPAWN, f"gm hit {OGRE} 750", SOUTH)
    assert (speed(run), speed(run.play(line))) == (pytest.approx(7 * 0.92), 7)


@pytest.mark.parametrize(
    ("line", "yards_per_s"), [(f"gm aura {OGRE} slow", 3.5), (f"gm hit {OGRE} 900", 4.69)]
)
def test_a_runner_slows_at_once(line, yards_per_s):
    run = scene.play(SPAWN, SOUTH, "wait 1s", line, "wait 500ms")
    assert exact(run) == (40, 50 + yards_per_s / 2)


@pytest.mark.parametrize("aura", ["stun", "freeze"])
def test_a_stun_or_a_root_stops_a_runner_on_the_spot(aura):
    assert exact(scene.play(SPAWN, SOUTH, "wait 1s", f"gm aura {OGRE} {aura}", "wait 1s")) == (
        40,
        50,
    )


def test_a_blow_wakes_a_row_that_waits_for_its_health():
    run = scene.play("gm spawn creature_5 40 43", "gm threat creature_5_1 hero", "wait 500ms")
    assert emotes(run.play("gm hit creature_5_1 600", "wait 1s")) == [(550, HURT)]


def test_only_a_blow_with_a_dealer_is_heard():
    run = scene.play(
        "gm spawn creature_3 40 43", f"gm hit {MAGE} 5", "wait 1s", f"cast smite {MAGE}"
    )
    assert emotes(run) == [(1000, DAMAGED)]


def test_blows_take_an_invincible_creature_down_to_its_least_health_and_no_further():
    run = scene.play(SPAWN, f"gm hit {OGRE} 100", TOUGH, *[f"cast smite {OGRE}"] * 3)
    assert [each.health for each in run.all("damage")][:3] == [900, 500, 200]
    assert run.actor(OGRE).health == 200


def test_one_that_is_below_its_least_health_already_can_die():
    run = scene.play(SPAWN, f"gm hit {OGRE} 900", TOUGH, f"cast smite {OGRE}")
    assert not run.actor(OGRE).alive


@pytest.mark.parametrize(("at", "step"), [("40 46", 1), ("40 34", -1)])
def test_it_flees_from_whoever_cast_the_fear(at, step):
    run = scene.play(f"gm spawn creature_1 {at}", f"cast scare {OGRE}", "wait 1s")
    x, y = run.actor(OGRE).at
    assert ((y - 40) * step >= 12, abs(x - 40) <= 3) == (True, True)


def test_another_aura_does_not_break_a_flight():
    run = scene.play("gm spawn creature_1 40 46", f"cast scare {OGRE}", "wait 200ms")
    line = list(unit(run).motion.legs)
    assert list(unit(run.play(f"gm aura {OGRE} mark")).motion.legs) == line != []


def test_an_aura_does_not_end_a_jump_and_nor_does_the_end_of_a_fear_that_it_replaced():
    run = scene.play(SPAWN, f"gm aura {OGRE} fear 1s", LEAP, f"gm aura {OGRE} mark", "wait 4100ms")
    assert run.actor(OGRE).at == (60, 43)


def test_a_chaser_goes_on_in_the_tick_in_which_its_root_ends():
    run = scene.play("gm spawn creature_1 40 60", f"gm aura {OGRE} freeze 1s", PULL, "wait 2s")
    assert exact(run) == (40, 53)


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ([f"gm kill {OGRE}", PULL], "dead"),
        ([EVADE, PULL], "evading"),
        (["gm spawn creature_4 5 5", f"gm threat {IMP} hero"], "bad_target"),
    ],
)
def test_a_pull_that_cannot_start_a_fight_is_refused(lines, reason):
    assert scene.play(SPAWN, *lines).one("refused").reason == reason


def test_a_pull_leaves_its_foe_just_one_point_ahead():
    run = scene.play(SPAWN, f"cast smite {OGRE}", f"gm threat {OGRE} ally")
    assert list(run.world.actors[OGRE].threat.values()) == [400, 401]
