"""Whom the events that the server tests for find. From the server's `SmartScript`."""

import pytest

from tests.core.azerothcore.scenes import Scene, creature, emotes
from tests.smart_arena import MARK, SLOW_BOLT, row

RANGE, CASTING, FRIENDS, LACKING, BAND, ENEMIES = range(11, 17)
scene = Scene(
    row("enemy_in_range 0 0 50 50 0 30", "emote 1", "invoker", of=RANGE),
    row("enemy_casting 0 0 50 50 0 30", "emote 1", "invoker", of=CASTING),
    row(
        "friend_health 0 0 50 50 90", "store_targets 1", "creatures_within 0 20", of=FRIENDS, link=1
    ),
    row("link", "emote 1", "invoker", of=FRIENDS),
    row("friend_health 0 0 50 50 90", "emote 1", "players_within 20", of=ENEMIES),
    row(f"friend_lacks_aura {MARK} 30 50 50", "emote 1", "invoker", of=LACKING),
    row("friend_controlled 30 50 50", "emote 1", "invoker", of=LACKING),
    row("health 50 60", "emote 1", of=BAND),
    sql="".join(creature(entry, faction=11 if entry == LACKING else 14) for entry in range(11, 17)),
)


def fight(entry, *lines):
    key = f"creature_{entry}_1"
    pulls = f"gm threat {key} hero", f"gm threat {key} ally"
    return scene.play(f"gm spawn creature_{entry} 40 43", "gm place ally 41 41", *pulls, *lines)


def invokers(run):
    return {each.actor for each in run.all("cosmetic")}


def test_the_first_enemy_in_range_is_always_the_invoker():
    assert invokers(fight(RANGE, "wait 1s")) == {"hero"}


def test_the_first_enemy_who_casts_is_always_the_invoker():
    bolt = f"cast spell_{SLOW_BOLT} creature_{CASTING}_1"
    assert invokers(fight(CASTING, bolt, f"as ally {bolt}", "wait 1s")) == {"hero"}


def test_the_first_hurt_friend_among_the_targets_is_always_the_invoker():
    lines = ("gm spawn creature_1 42 43", "gm threat {} hero", "gm set {} health=500")
    hurt = [line.format(f"creature_1_{n}") for n in (1, 2) for line in lines]
    assert len(invokers(fight(FRIENDS, *hurt, "wait 1s"))) == 1


def test_a_hurt_enemy_among_the_targets_is_no_friend():
    assert emotes(fight(ENEMIES, "gm set hero health=100", "wait 200ms")) == []


def test_a_player_is_never_the_friend_who_lacks_an_aura_or_is_stunned():
    key = f"creature_{LACKING}_1"
    joins = f"gm spawn creature_{LACKING} 42 42", f"gm threat {key} creature_{BAND}_1"
    assert invokers(fight(BAND, "gm aura hero stun 9s", *joins, "wait 1s")) == {key}


@pytest.mark.parametrize(
    ("health", "fires"), [(499, False), (500, True), (609, True), (610, False)]
)
def test_a_band_of_its_own_health_takes_whole_percents_with_both_ends(health, fires):
    run = fight(BAND, f"gm set creature_{BAND}_1 health={health}", "wait 100ms")
    assert bool(emotes(run)) == fires
