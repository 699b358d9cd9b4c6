"""Which amounts crit, push a cast back or make threat, and which do not."""

import pytest

OGRE = {"O": ("ogre", 'max_health = 1000\nai = "none"\nlevel = 20')}
SPELLS = """
[auras]
poison = { duration_ms = 2000, damage = 10 }
renew = { duration_ms = 1000, heal = 40 }
[spells]
jab = { damage = 10, gcd = false }
sting = { aura = "poison", gcd = false }
drain = { damage = 10, channel_ms = 2000, gcd = false }
mend = { target = "friend", heal = 100, gcd = false }
soothe = { target = "friend", aura = "renew", gcd = false }
slow_bolt = { damage = 1, cast_ms = 3000 }
"""


@pytest.fixture
def fight(arena):
    return lambda *sets: arena("Oab", SPELLS, cast=OGRE, sets=sets)


def threat(run, key):
    return run.world.actors["ogre"].threat[run.world.actors[key]]


@pytest.mark.parametrize(
    ("spell", "hits"),
    [("jab", [(20, True)]), ("sting", [(10, False)] * 2), ("drain", [(10, False)] * 2)],
)
def test_only_a_direct_hit_is_critical(fight, spell, hits):
    run = fight("actors.a.crit_pct=100").play(f"as a cast {spell} ogre", "wait 3s")
    assert [(each.amount, each.critical) for each in run.all("damage")] == hits


@pytest.mark.parametrize(
    ("blow", "lands_ms"),
    [
        ("gm hit a 1", 4000),
        ("gm hit a 0", 3000),
        ("gm set a armor_pct=100\nas ogre cast jab a", 3000),
        ("as ogre cast sting a", 3000),
    ],
)
def test_only_a_direct_hit_that_hurts_pushes_a_cast_back(fight, blow, lands_ms):
    run = fight().play("as a cast slow_bolt ogre", "wait 1s", blow, "wait 4s")
    assert run.one("cast_went", caster="a").ms == lands_ms


@pytest.mark.parametrize(
    ("spell", "missing", "made"),
    [("mend", 0, 0), ("mend", 30, 15), ("mend", 500, 50), ("soothe", 30, 15)],
)
def test_healing_makes_threat_for_half_of_what_it_restores(fight, spell, missing, made):
    run = fight().play("as a cast jab ogre", f"gm hit a {missing}")
    assert threat(run.play(f"as b cast {spell} a", "wait 1s"), "b") == made


def test_damage_makes_threat_for_what_gets_through(fight):
    assert threat(fight("actors.ogre.armor_pct=30").play("as a cast jab ogre"), "a") == 7
