"""Whom a creature attacks, and what it drops when it gives up."""

import pytest

SPELLS = """
[auras.hex]
duration_ms = 60000
[spells]
hit_100 = { damage = 100, gcd = false }
hit_10 = { damage = 10, gcd = false }
hit_1 = { damage = 1, gcd = false }
shoot = { damage = 1, repeat_ms = 1000, gcd = false }
"""


@pytest.fixture
def den(arena):
    def start(picture, keys=""):
        ogre = {"O": ("ogre", f"max_health = 10000\nattack_damage = 1\n{keys}")}
        return arena(picture, SPELLS, cast=ogre)

    return start


@pytest.mark.parametrize("order", ["ab", "ba"])
def test_equal_threat_goes_to_whoever_entered_the_world_first(den, order):
    run = den("aOb").play(*(f"as {each} cast hit_10 ogre" for each in order), "wait 250ms")
    assert run.actor("ogre").target == "a"


def test_the_victim_changes_only_when_another_has_over_110_percent(den):
    run = den("aOb").play("as b cast hit_100 ogre", "wait 250ms")
    run.play("as a cast hit_100 ogre", "as a cast hit_10 ogre", "wait 500ms")
    assert run.actor("ogre").target == "b"
    assert run.play("as a cast hit_1 ogre", "wait 250ms").actor("ogre").target == "a"


def test_a_stun_stops_auto_repeat_shots(den):
    run = den("O...a", 'ai = "none"').play(
        "as a cast shoot ogre", "gm aura a stun 500ms", "wait 3s"
    )
    assert (run.one("repeat_stopped").ms, len(run.all("damage"))) == (0, 1)


def test_evading_takes_every_aura_off(den):
    run = den("Oa").play("as a cast hit_1 ogre", "gm aura ogre hex", "wait 1s", "gm despawn a")
    assert (run.one("evaded").ms, run.one("aura_removed").ms) == (1000, 1000)


def test_a_creature_notices_nobody_in_a_safezone(den):
    run = den("O.s......a", "aggro_yards = 3").play("gm place a 2 0", "wait 2s")
    assert run.all("combat_changed") == []
    assert run.play("gm place a 3 0", "wait 250ms").actor("ogre").in_combat


@pytest.mark.parametrize(("attacker", "target"), [("a", "ogre"), ("ogre", "a")])
def test_no_swing_leaves_or_enters_a_safezone(den, attacker, target):
    run = den("Osa", 'ai = "none"').play("gm set a attack_damage=1", "gm place a 1 0")
    run.play(f"as {attacker} attack {target}", "wait 3s")
    assert (run.one("why").reason, run.all("swung")) == ("safezone", [])
    assert run.play("gm place a 2 0", "wait 250ms").one("swung").actor == attacker
